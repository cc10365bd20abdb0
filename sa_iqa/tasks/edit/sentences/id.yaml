# Model-labelled training sentences in Indonesian.
words:
  thing: ["<anjing>", "<mobil> merah itu", "<kursinya>", "<meja> kayu", "<lampu> ini", "<pria> yang berkacamata",
    "<topi> anak itu", "<pohon>", "<karpetnya>", "<gedung> tua itu", "<kucing> hitam", "<sofa>", "<TV>", "<kulkas>",
    "<tiang listrik>", "<tempat sampah> itu", "<jenggotnya>", "<kuda> cokelat", "<teko>", "<lukisan> di dinding",
    "<kursi> kedua dari kiri", "<kipas angin>", "<tas> perempuan itu", "<gerobak> yang di belakang",
    "<jam> di tangan kirinya", "salah satu <bantal>"]
  thing count=many: ["semua <mobil>", "<orang-orang> di belakang", "<kabel-kabel> itu", "seluruh <kardus>",
    "para <turis>", "<cangkir> dan <piring>", "semua <balonnya>", "setiap <stiker>"]
  thing count=2: ["kedua <kursi>", "dua <gelas> itu", "kedua <pot bunga> tersebut"]
  thing count=3: ["ketiga <kambing> itu"]
  thing count=4: ["keempat <piring>"]
  thing count=5: ["5 <jeruk> itu"]
  thing side=left: ["<vas> di sebelah kiri", "<wanita> yang di kiri", "<bangku> kiri", "<sepeda> paling kiri"]
  thing side=right: ["<pohon> di sebelah kanan", "<motor> yang di kanan", "<orang> di ujung kanan",
    "<gorden> sisi kanan"]
  ofthing: ["<bus>", "<rok>", "<pintu> depan", "<bantal> besar", "<rambutnya>", "<kemeja> pria itu", "<dinding>"]
  ofthing count=many: ["semua <tembok>", "<sepatu-sepatu> itu"]
  tothing: ["ke <meja tulis>", "ke <sepeda> itu", "ke <gerbang>", "ke arah <perahu>", "pada <wajahnya>"]
  being: ["<kucingnya>", "<nenek> itu", "si <bayi>", "<gadis> kecil itu", "<beruang>", "<pelayan> itu"]
  backdrop scope=background: ["<latar belakang>", "<langitnya>", "<background>", "<latarnya>",
    "<pemandangan> di belakang"]
  new: ["seekor <burung>", "<kursi> kulit hijau", "sebuah <cermin> bundar", "<pohon> besar", "<karpet> kecil",
    "sebuah <lampion>", "<tanaman hias>", "<kucing>", "<selimut> hangat", "<lukisan> hitam putih", "<layang-layang>",
    "secangkir <kopi>", "<lampu> dari gambar kedua", "sedikit <salju>", "satu <bantal> lagi", "seorang <anak>",
    "<ayunan> rotan"]
  new count=2: ["dua <bangku>", "sepasang <merpati>", "2 buah <lilin>", "dua <cangkir> lagi"]
  new count=3: ["tiga <balon udara>", "3 ekor <bebek>"]
  new count=4: ["empat <gelas>"]
  new count=5: ["lima buah <apel>"]
  new count=6: ["enam <mangga>"]
  new count=many: ["<bunga-bunga>", "beberapa <buku>", "banyak <kupu-kupu>", "sepuluh <ikan>", "sejumlah <mainan>",
    "lebih banyak <tanaman>"]
  other: ["<harimau>", "sebuah <ayunan>", "<mobil pemadam>", "<semangka>", "<robot> perak", "<rak buku> jati",
    "<becak>", "seekor <kelinci> putih", "<sofa> dari foto referensi"]
  garment: ["<topi>", "<kacamata hitam>", "<helm>", "<syal> merah", "<peci>"]
  scenery: ["<pantai>", "<hutan> bersalju", "<kota> di malam hari", "<sawah>"]
  landmark: ["jendela", "tempat tidur", "air mancur", "tangga", "pintu"]
  place: ["di atas meja", "di samping {landmark}", "di belakang {landmark}", "dekat {landmark}", "di plafon",
    "di latar belakang", "di bagian depan", "di sebelah kiri {landmark}", "di dinding", "di tengah"]
  place side=left: ["di sebelah kiri", "di pojok kiri bawah", "di sisi kiri foto", "di kiri", "di tepi kiri"]
  place side=right: ["di sebelah kanan", "di bagian kanan gambar", "di sudut kanan atas", "di kanan",
    "di pinggir kanan"]
  colour: ["biru", "merah", "hijau zaitun", "merah muda", "hitam", "oranye", "abu-abu tua", "putih", "kuning",
    "hitam putih"]
  material: ["kayu", "kaca", "marmer", "beludru", "emas", "rotan"]
  sign: ["<papan nama>", "<papan tulis>", "<spanduk> itu", "<labelnya>"]
  text: ["BUKA", "Selamat Ulang Tahun", "Jangan dihapus", "Warung Bu Sri", "Diskon 50%", "Matikan lampu",
    "Selamat Idulfitri"]
  style: ["cat air", "kartun", "lukisan cat minyak", "pixel art", "sketsa pensil", "anime"]
  picture: ["foto ini", "gambarnya", "fotonya", "gambar ini", "seluruh gambar"]
  opening: ["tolong ", "sekarang ", "coba ", "kak, ", "mohon ", "oke, ", "pertama, "]
  join: [" dan ", ", lalu ", ". ", ", ", ", terus ", "; ", ", kemudian ", ". Setelah itu, ", " serta ", ", sekalian ",
    ". Selain itu, ", ", trus ", ", dan juga ", ". Terakhir, ", ". Satu lagi: "]
  aside: [", ", ". ", " tapi ", " dan ", " ", ", tetapi ", ", namun ", "; ", ", asal ", ". Catatan: ", ". Ingat, ",
    " - "]
  ending: [".", "!", " ya", " dong", ". Terima kasih!", " ya kak", ", makasih"]
  raise: ["naikkan", "tingkatkan", "tambah", "naikin", "tambahkan"]
  lower: ["turunkan", "kurangi", "turunin", "kurangin", "rendahkan"]
  upward: ["dinaikkan", "ditingkatkan", "ditambah"]
  downward: ["diturunkan", "dikurangi", "dikurangin"]
  lum: ["kecerahan", "pencahayaannya", "eksposur", "brightness"]
  sat: ["saturasi", "saturasi warnanya", "intensitas warna", "kepekatan warna"]
  con: ["kontras", "kontrasnya", "kontras gambar", "perbedaan gelap terangnya"]
  acuity: ["ketajaman", "ketajaman gambar", "sharpness", "kejelasan detailnya"]
  haze: ["blur", "efek buram", "keburaman", "efek kabur"]
  bit: ["sedikit", "dikit", "sedikit lagi", "sedikit saja"]
  bright: ["terang", "cerah", "terang benderang"]
  dark: ["gelap", "redup", "suram", "temaram"]
  warmish: ["hangat", "kekuningan", "keemasan", "warm"]
  coolish: ["dingin", "kebiruan", "sejuk", "biru"]
  warmhue: ["kuning", "oranye", "jingga", "keemasan"]
  coolhue: ["biru", "sian", "nada dingin"]
  warmlamp: ["cahaya lilin", "bohlam kuning", "LED warm white", "cahaya 2700 K"]
  coollamp: ["neon putih kebiruan", "LED cool white", "cahaya putih dingin", "cahaya 6500 K"]
  vivid: ["hidup", "mencolok", "pekat", "ngejreng", "menyala"]
  pale: ["pucat", "pudar", "kusam", "kalem"]
  punchy: ["kontras", "tegas gelap terangnya", "keras kontrasnya"]
  flat: ["datar", "flat", "lemah kontrasnya"]
  crisp: ["tajam", "jelas", "jernih", "fokus"]
  fuzzy: ["buram", "blur", "kabur", "ngeblur"]
  # Indonesian has no gender: masc and fem are single things, mascs follow a number, and fems are doubled plurals.
  masc: ["<payung> itu", "<ember> hijau itu", "<traktor> tersebut", "<lemari> ini", "<bangku> batu itu",
    "<perahu> tua itu", "<jemuran> itu"]
  masc side=left: ["<tiang> yang di kiri itu"]
  masc side=right: ["<peti> di kanan itu"]
  fem: ["<ranselnya>", "<jaketnya>", "<motornya>", "<botolnya>", "<pagarnya>", "<mejanya>", "<bajunya>"]
  fem side=left: ["<keranjang> sebelah kirinya"]
  fem side=right: ["<koper> yang sebelah kanan"]
  mascs: ["<gelas>", "<bantal>", "<bebek>", "<poster>", "<lampion>"]
  fems: ["<kursi-kursi>", "<botol-botol>", "<ayam-ayam>", "<handuk-handuk>", "<pot-pot>"]
  shot: ["fotonya", "gambarnya", "hasil jepretannya", "potret ini"]
  frame: ["adegan ini", "hasil rendernya", "hasil scannya", "tampilannya"]
  room: ["ruangannya", "kamar ini", "ruang tamu", "dapurnya", "kamar tidur"]
  person: ["ibu saya", "bos saya", "seorang klien", "keponakanku", "istri saya", "teman lama"]
  purpose: ["iklan kos", "kalender dinding", "menu restoran", "profil LinkedIn saya", "kartu Lebaran",
    "katalog akhir tahun", "tugas sekolah"]
  deadline: ["hari Jumat", "besok pagi", "nanti malam", "akhir bulan", "jam makan siang"]
  amount: ["10", "15", "20", "25", "40", "60"]
  preamble: ["ini untuk {purpose}, jadi ", "mau saya hadiahkan ke {person}. ", "saya sedang menyiapkan {purpose}: ",
    "aku mau jual motor di OLX, makanya ", "rumahnya akan dikontrakkan musim kemarau ini, karena itu ",
    "nanti dicetak ukuran besar; oleh sebab itu, ", "fotonya akan dipajang di bingkai kayu di atas piano. ",
    "ini kami ambil di Bromo waktu musim hujan. ", "anakku ulang tahun Sabtu ini - ",
    "ketemu di kardus lama di rumah nenek. ", "Yang tadi bagus banget! Sekarang ", "mantap, persis yang saya cari. ",
    "sudah hampir pas, tinggal ", "suka deh sama biru lautnya. ", "ada dua permintaan: ", "tiga revisi kecil: ",
    "terakhir nih, janji: ", "catatan rapat dengan {person}: ", "aku nggak bisa Photoshop, jadi ",
    "saya punya toko kue dan roti; ", "berhubung teksnya diurus percetakan, ", "tenggatnya {deadline}, maka ",
    "ini satu-satunya kenangan dari perjalanan itu. ", "yang motret kakak ipar, pakai HP. ",
    "sebenarnya fotonya sudah oke, cuma ", "mungkin saya saja yang rewel, tapi ",
    "sudah saya bicarakan dengan {person}: ", "mau disablon di kaus putih, jadinya ",
    "kami baru pindah ke apartemen kecil. ", "saya guru SD dan sedang membuat bahan ajar tentang musim gugur - ",
    "selamat siang, maaf mengganggu. ", "hari itu dingin sekali, jadi kangen. ", "sebelum dikirim ke grup keluarga, ",
    "logo dan judulnya sudah disetujui. ", "hijau itu warna kesukaan almarhum Bapak. Omong-omong, "]
  afterthought: [", soalnya buat {purpose}", ", mau saya tunjukkan ke {person}", ". Ini permintaan {person}",
    " (untuk {purpose})", ". Saya perlu sebelum {deadline}", ". Agak mendesak", ", santai saja kalau sempat",
    ". Bisa, kan?", ", kira-kira bisa nggak?", ". Masih bisa diperbaiki?", " (kalau tidak merepotkan)",
    ", paham maksudku?", ", yang penting kelihatan alami", ", biar nggak ketahuan editan", ", yang rapi",
    ", seperti hasil profesional", ". Ini penting sekali", " (wajib)", ". Terima kasih sebelumnya",
    ", saya akan sangat terbantu", ". Maaf banyak maunya", ", karena akan dicetak ukuran A3",
    " (dicetak di kertas mengilap)", ". Teksnya nanti saya tulis sendiri", ". Ini buat magnet kulkas kecil",
    ", mau digantung di teras sebelum musim hujan", " (kenangan liburan musim panas lalu)",
    ". Akan dipakai untuk promo Ramadan", ". Bingkai emasnya sudah saya beli", ", buat album yang sampulnya biru",
    " - ini kejutan untuk nikahan kakakku", " - sudah coba sendiri tapi gagal", "; besok ada rapat besar di kantor",
    ". Nanti saya unggah ke blog masak", ". Kalau jadi, saya traktir kopi"]
  proviso: ["tanpa memindahkan [T {thing}]", "tanpa menyentuh [T {thing}]", "tanpa menghapus [T {thing}]",
    "tanpa memotong [T {ofthing}]", "sambil mempertahankan [T {thing}]", "tanpa menutupi [T {ofthing}]",
    "tanpa geser [T {fem}]", "asal [T {masc}] tidak hilang"]
  proviso scope=whole: ["tanpa memindahkan perabot", "tanpa mengubah tata letak {room}", "tanpa menata ulang furnitur",
    "tanpa menambah barang lain", "tanpa membuang perabot lainnya", "dengan tetap menjaga susunan mebel",
    "tanpa mengutak-atik dekorasinya", "tanpa kehilangan ciri asli ruangan", "dengan posisi perabot tetap sama",
    "tanpa merombak denah", "tanpa ngubah posisi barang", "asalkan susunan {room} tidak berubah",
    "tanpa mengganti furnitur yang lain", "dengan tidak menggeser dinding atau jendela", "tanpa merusak penataan ruang",
    "sambil membiarkan perabot di tempatnya", "tanpa membuatnya {comparative}", "tanpa mengubah {aspect}",
    "dengan {aspect} tetap seperti semula", "asal {shot} tidak jadi {comparative}", "tanpa menambah lampu",
    "tanpa mengurangi {lowered}"]
  proviso scope=background: ["tanpa mengganti [T <latar belakangnya>]", "dengan [T <background>] tetap utuh"]
  proviso_after: [" ", ", "]
  proviso_before: [", "]
  comparative action=brighten: ["lebih terang", "lebih {bright}"]
  comparative action=darken: ["lebih gelap", "lebih {dark}"]
  comparative action=warm: ["lebih hangat", "lebih {warmish}"]
  comparative action=cool: ["lebih dingin", "lebih {coolish}"]
  comparative action=saturate: ["lebih berwarna", "lebih {vivid} warnanya"]
  comparative action=desaturate: ["lebih pucat", "lebih {pale} warnanya"]
  comparative action=raise_contrast: ["lebih kontras", "lebih {punchy}"]
  comparative action=lower_contrast: ["lebih {flat}", "lebih rendah kontrasnya"]
  comparative action=sharpen: ["lebih tajam", "lebih {crisp}"]
  comparative action=blur: ["lebih buram", "lebih {fuzzy}"]
  excess action=brighten: ["gelap", "{dark}"]
  excess action=darken: ["terang", "silau"]
  excess action=warm: ["dingin", "{coolish}"]
  excess action=cool: ["kuning", "{warmish}"]
  excess action=saturate: ["pucat", "pudar"]
  excess action=desaturate: ["ngejreng", "mencolok warnanya"]
  excess action=raise_contrast: ["{flat}"]
  excess action=lower_contrast: ["{punchy}"]
  excess action=sharpen: ["{fuzzy}"]
  raised action=brighten: ["kecerahan", "{lum}"]
  raised action=warm: ["kehangatan"]
  raised action=cool: ["nuansa biru"]
  raised action=saturate: ["saturasi", "{sat}"]
  raised action=raise_contrast: ["kontras", "{con}"]
  raised action=sharpen: ["ketajaman", "{acuity}"]
  raised action=blur: ["{haze}"]
  lowered action=darken: ["kecerahan", "{lum}"]
  lowered action=cool: ["kehangatan", "nuansa kuning"]
  lowered action=warm: ["nuansa biru"]
  lowered action=desaturate: ["saturasi", "{sat}"]
  lowered action=lower_contrast: ["kontras", "{con}"]
  lowered action=blur: ["ketajaman"]
  lowered action=sharpen: ["{haze}"]
  aspect action=keep: ["{lum}", "{sat}", "{con}", "{acuity}", "warnanya", "white balance", "suhu warna", "pencahayaan",
    "suasananya"]
  together scope=whole: ["buat {picture} {comparative}| dan |{comparative}",
    "{comparative}|, |{comparative}|, dan |{comparative}", "bikin {room} {comparative}| sama |{comparative} {bit}",
    "saya mau {room} {comparative}| sekaligus |{comparative}", "bukan cuma {comparative}|, tapi juga |{comparative}",
    "{shot} terlalu {excess}| dan |terlalu {excess}", "{room} kelewat {excess}| dan |{excess}",
    "{raise} {raised}| dan |{raised}", "{lower} {lowered}| serta |{lowered}", "{raised}| dan |{raised} tolong {upward}",
    "{raised} naik|, |{lowered} turun", "{aspect} tetap|, cuma |{comparative}",
    "{comparative}| dengan |{aspect} tetap sama"]
orders:
  add: ["tambahkan [N {new}] [P {place}]", "taruh [N {new}] [P {place}]", "tambah [N {new}]",
    "tambahin [N {new}] ke {picture}", "letakkan [N {new}] [P {place}]", "masukkan [N {new}] ke dalam foto",
    "kasih [N {new}] [P {place}]", "saya ingin ada [N {new}] [P {place}]", "bisa tambahkan [N {new}]?",
    "[P {place}] diberi [N {new}]", "munculkan [N {new}] [P {place}]", "sisipkan [N {new}]", "di sini kurang [N {new}]",
    "pakaikan [N {garment}] pada [T {being}]", "buat [T {being}] memakai [N {garment}]",
    "pasang [N <jam>] [P di dinding]", "hiasi {room} dengan [N {new}]", "tempatkan [P {place}] [N {new}]",
    "[P raknya] masih kosong, isi dengan [N {new}]", "[P {place}] ada ruang, taruh [N {new}] di situ"]
  add count=1: ["tambah [N satu <lilin>] lagi", "[N {mascs}] sudah ada tiga, tambahi satu lagi"]
  add count=3: ["hadirkan [N tiga {mascs}] lagi"]
  add count=many: ["sebarkan [N {fems}] [P di mana-mana]"]
  add side=left: ["[P sisi kiri] terasa sepi, lengkapi dengan [N {new}]"]
  add side=right: ["[P pojok kanan] masih lowong, selipkan [N {new}] di sana"]
  remove: ["hapus [T {thing}]", "hilangkan [T {thing}] dari {picture}", "buang [T {thing}]", "singkirkan [T {thing}]",
    "[T {thing}] dihapus saja", "ilangin [T {thing}]", "saya tidak mau ada [T {thing}]", "bisa hapuskan [T {thing}]?",
    "tampilkan {picture} tanpa [T {thing}]", "[T {fem}] tolong dihilangkan", "buat [T {masc}] menghilang",
    "[T {thing}] nggak usah ada", "angkat [T <botol>] [P dari meja]", "keluarkan [T {thing}] dari foto",
    "hapusin [T <tulisannya>]", "[T {masc}] mengganggu, lenyapkan saja", "lihat [T {masc}]? Tiadakan dia"]
  remove count=many: ["jangan sisakan [T satu pun <mobil>]", "[T {fems}] itu bikin berantakan, bersihkan semuanya"]
  remove count=2: ["[T {mascs}] yang dua itu, buang dua-duanya"]
  remove side=left: ["ada dua [T {mascs}], hapus yang kiri"]
  remove side=right: ["dari [T {fems}] itu, hilangkan yang paling kanan"]
  replace: ["ganti [T {thing}] dengan [N {other}]", "ubah [T {thing}] menjadi [N {other}]",
    "ganti [T {thing}] jadi [N {other}]", "tukar [T {thing}] dengan [N {other}]", "[T {thing}] diganti [N {other}]",
    "jadikan [T {masc}] [N {other}]", "gantikan [T {thing}] dengan [N {other}]",
    "taruh [N {other}] sebagai ganti [T {ofthing}]", "saya mau [N {other}], bukan [T {thing}]",
    "alih-alih [T {ofthing}], pakai [N {other}]", "hapus [T {thing}] dan ganti dengan [N {other}]",
    "ganti [T {backdrop}] dengan [N {scenery}]", "[T {backdrop}] diubah jadi [N {scenery}]",
    "bisa nggak [T {being}] disulap jadi [N {other}]?", "[T {fem}] tuker sama [N {other}]",
    "[T {masc}] seharusnya [N {other}]", "[T {fem}] kurang cocok, ganti saja pakai [N {other}]",
    "lihat [T {masc}]? Di tempatnya saya ingin [N {other}]"]
  replace count=many: ["[T {fems}] itu, ganti semuanya dengan [N <bonsai>]"]
  replace count=2: ["rubah [T kedua {mascs}] jadi [N <penguin>]"]
  replace side=right: ["ada dua [T {mascs}], yang kanan ganti dengan [N {other}]"]
  recolour: ["ubah warna [T {thing}] menjadi [N {colour}]", "ganti warna [T {ofthing}] jadi [N {colour}]",
    "buat [T {thing}] berwarna [N {colour}]", "cat [T {thing}] dengan warna [N {colour}]",
    "warnai [T {thing}] [N {colour}]", "jadikan [T {masc}] [N {colour}]", "[T {fem}] dibikin [N {colour}]",
    "saya mau [T {thing}] warna [N {colour}]", "ubah [T {ofthing}] dari cokelat ke [N {colour}]",
    "semir [T <rambutnya>] jadi [N pirang]", "buat [T {thing}] terbuat dari [N {material}]",
    "ganti bahan [T {ofthing}] menjadi [N {material}]", "[T {backdrop}] ganti warna [N {colour}]",
    "bagaimana kalau [T {fem}] berbahan [N {material}]?", "beri warna [N {colour}] pada [T {thing}]",
    "bikin [T <taplaknya>] [N bermotif batik]", "[T {fem}] bagus, tapi warnanya maunya [N {colour}]",
    "[T {masc}] seperti plastik, lapisi dengan [N {material}]"]
  recolour count=many: ["seragamkan warna [T {fems}] itu jadi [N {colour}]"]
  recolour count=2: ["[N hitamkan] [T kedua {mascs}]"]
  recolour side=left: ["ada dua [T {mascs}], yang kiri dicat [N {colour}]"]
  alter: ["buat [T {being}] [N tersenyum]", "[N buka] [T <pintunya>]", "[N perbesar] ukuran [T {ofthing}]",
    "geser [T {thing}] [N ke dekat tembok]", "[T {being}] dibuat [N duduk]", "bikin [T {being}] [N melihat ke kamera]",
    "jadikan [T {masc}] [N lebih kecil]", "[N tutup] [T <mulutnya>]", "[T {fem}] miring, tolong [N luruskan]"]
  write: ["tulis \"[Q {text}]\" di [T {sign}]", "ganti tulisan di [T {sign}] menjadi \"[Q {text}]\"",
    "tambahkan teks '[Q {text}]' [P {place}]", "buat [T {sign}] bertuliskan [Q {text}]",
    "ganti kata \"tutup\" dengan \"[Q {text}]\"", "kasih tulisan “[Q {text}]” [P di bagian atas]",
    "teks pada [T {sign}] harus berbunyi: [Q {text}]", "tuliskan [Q {text}] [P {place}]"]
  restyle scope=whole: ["ubah {picture} menjadi [N {style}]", "buat dengan gaya [N {style}]",
    "jadikan suasananya [N malam hari]", "bagaimana {picture} saat [N musim dingin]?", "bikin cuacanya [N hujan]",
    "gambar ulang ala [N Van Gogh]", "pakai filter [N sepia]", "kasih nuansa [N film tahun 80-an]"]
  describe scope=whole: ["foto seekor anjing yang sedang duduk", "dua kucing tidur di sofa", "seorang kakek tertawa",
    "dapur modern dengan meja marmer", "wanita berpayung merah menyeberang jalan", "seekor burung membentangkan sayap",
    "perahu nelayan di laut saat senja", "pasar tradisional yang ramai"]
  keep: ["jangan ubah [T {thing}]", "jangan hapus [T {thing}]", "biarkan [T {thing}] apa adanya",
    "pertahankan [T {thing}]", "tanpa mengubah [T {ofthing}]", "[T {fem}] jangan diapa-apain", "pencahayaan tetap sama",
    "[T <wajahnya>] tidak boleh berubah"]
  keep scope=whole: ["biarkan yang lain tetap sama", "tanpa mengubah apa pun yang lain", "sisanya jangan diutak-atik",
    "selebihnya seperti aslinya", "jangan ubah {aspect}", "jangan dibuat {comparative}", "{aspect} sudah pas",
    "jangan tambah lampu apa pun", "pertahankan {aspect}", "{raised} tidak usah {upward}",
    "jangan sampai jadi {comparative}"]
  keep scope=background: ["pertahankan [T <latar belakangnya>]", "[T <background>] tetap",
    "jangan sentuh [T <latarnya>]"]
  brighten scope=whole: ["cerahkan {picture}", "{raise} {lum}", "buat {picture} lebih {bright}",
    "{shot} terlalu {dark}", "{lum} bisa {upward} {bit}?", "terangi {room}", "tambahkan cahaya",
    "{room} kurang {bright}", "terangin dikit", "kecerahan +{amount}", "{frame} gelap banget, tolong diterangkan",
    "jangan segelap ini", "{room} muram karena minim cahaya", "lampunya terlalu lemah", "{room} kekurangan cahaya",
    "ruangannya kelewat gelap", "dongkrak cahaya {room}", "gedein terang lampunya", "usir kesan gelap di {room}",
    "perkuat penerangannya"]
  brighten: ["buat [T {thing}] lebih terang"]
  darken scope=whole: ["gelapkan {picture}", "{lower} {lum}", "buat {picture} lebih {dark}", "{shot} terlalu {bright}",
    "{lum} bisa {downward} {bit}?", "redupkan cahaya {room}", "kurangi cahayanya", "{room} kurang {dark}",
    "gelapin dikit", "kecerahan -{amount}", "{frame} silau banget, tolong diredupkan", "jangan seterang ini",
    "{room} menyilaukan karena banjir cahaya", "lampunya terlalu kuat", "{room} kelebihan cahaya",
    "ruangannya kelewat terang", "pangkas cahaya {room}", "kecilin terang lampunya", "usir silau di {room}",
    "perlemah penerangannya"]
  darken: ["gelapkan [T {masc}] sedikit"]
  warm scope=whole: ["buat cahayanya lebih {warmish}", "hangatkan warna {picture}", "{shot} terlalu {coolish}",
    "geser white balance ke arah {warmhue}", "ubah pencahayaan {room} jadi {warmlamp}", "hilangkan rona birunya",
    "{raise} kehangatan warna", "kasih tone hangat", "ganti cahaya putih jadi cahaya kuning", "tonenya kurang hangat",
    "{frame} terasa dingin, angetin dikit", "lampu {room} kelewat biru", "cahayanya kekurangan rona hangat",
    "lampunya terasa terlalu dingin", "cahaya {room} belum cukup hangat", "perkuat rona kuning lampunya",
    "pangkas rona biru cahayanya", "redam kesan dingin lampu {room}", "dongkrak kehangatan cahayanya"]
  cool scope=whole: ["buat cahayanya lebih {coolish}", "dinginkan warna {picture}", "{shot} terlalu {warmish}",
    "geser white balance ke arah {coolhue}", "ubah pencahayaan {room} jadi {coollamp}", "hilangkan rona kuningnya",
    "{lower} kehangatan warna", "kasih tone dingin", "ganti cahaya kuning jadi cahaya putih kebiruan",
    "tonenya kurang dingin", "{frame} kuning banget, sejukkan warnanya", "lampu {room} kelewat kuning",
    "cahayanya kelebihan rona hangat", "lampunya terasa terlalu hangat", "cahaya {room} belum cukup sejuk",
    "perkuat rona biru lampunya", "pangkas rona kuning cahayanya", "redam kesan hangat lampu {room}",
    "pangkas kehangatan cahayanya"]
  saturate scope=whole: ["{raise} {sat}", "buat warnanya lebih {vivid}", "warnanya terlalu {pale}",
    "{sat} bisa {upward} {bit}?", "warnanya kurang {vivid}", "hidupkan warna {picture}", "pertegas warna-warnanya",
    "bikin warnanya lebih keluar", "saturasi +{amount}", "saya mau lebih berwarna-warni", "warnanya loyo, perkuat lagi",
    "warnanya kelewat hambar", "saturasinya terlalu lemah", "warnanya seperti luntur", "dongkrak {sat}", "genjot {sat}"]
  desaturate scope=whole: ["{lower} {sat}", "buat warnanya lebih {pale}", "warnanya terlalu {vivid}",
    "{sat} bisa {downward} {bit}?", "warnanya jangan terlalu norak", "pudarkan warna {picture} sedikit",
    "lembutkan warna-warnanya", "saturasinya berlebihan", "saturasi -{amount}", "saya mau warna yang lebih teduh",
    "warnanya bikin sakit mata, redam sedikit", "warnanya kelewat menyala", "saturasinya terlalu kuat",
    "warnanya menor sekali", "pangkas {sat}", "tekan {sat}"]
  desaturate: ["kurangi saturasi [T {backdrop}]"]
  monochrome scope=whole: ["ubah {picture} menjadi hitam putih", "jadikan hitam putih", "hilangkan semua warnanya",
    "konversi ke grayscale", "buat versi monokrom", "{shot} dibikin BW", "saturasi nol", "dari berwarna ke hitam-putih",
    "saya mau tanpa warna sama sekali", "pakai skala abu-abu saja", "fotonya berwarna, bikin item putih aja",
    "versi berwarna terlalu ramai, hitam putihkan", "sayang fotonya berwarna, bukan hitam putih",
    "buang habis warnanya", "lucuti seluruh warnanya", "monokromkan {picture}"]
  colourise scope=whole: ["warnai foto lama ini", "ubah {picture} menjadi berwarna", "jadikan berwarna",
    "beri warna pada foto hitam putih ini", "buat versi berwarnanya", "dari hitam putih ke berwarna",
    "warnain foto jadul kakek", "saya tidak mau hitam putih lagi", "kolorisasi {picture}",
    "kembalikan warna asli foto monokrom ini", "fotonya masih hitam putih, tolong diwarnai",
    "versi hitam putih terlalu sepi, warnai", "sayang fotonya hitam putih, bukan berwarna",
    "isi foto abu-abu ini dengan warna", "pulihkan warna foto hitam putih ini", "bubuhkan warna pada foto monokrom ini"]
  raise_contrast scope=whole: ["{raise} {con}", "buat {picture} lebih {punchy}", "kontrasnya kurang",
    "{con} bisa {upward} {bit}?", "{shot} terlalu {flat}", "perkuat kontrasnya", "saya mau kontras yang lebih tinggi",
    "pekatkan bayangan dan terangkan highlight", "kontras +{amount}", "pakai kurva S",
    "{frame} datar sekali, kontraskan lagi", "kontrasnya kelewat lemah", "beda gelap terangnya terlalu tipis",
    "{shot} kekurangan kontras", "dongkrak {con}", "genjot {con}"]
  lower_contrast scope=whole: ["{lower} {con}", "buat {picture} lebih {flat}", "kontrasnya berlebihan",
    "{con} bisa {downward} {bit}?", "{shot} terlalu {punchy}", "lembutkan kontrasnya",
    "saya mau kontras yang lebih rendah", "angkat bayangan dan tekan highlight", "kontras -{amount}",
    "landaikan kurva tonalnya", "gelap terangnya terlalu jomplang, ratakan", "kontrasnya kelewat keras",
    "beda gelap terangnya terlalu jauh", "{shot} kelebihan kontras", "pangkas {con}", "tekan {con}"]
  sharpen scope=whole: ["pertajam {picture}", "{raise} {acuity}", "buat {picture} lebih {crisp}", "hilangkan {haze}",
    "{shot} agak {fuzzy}", "perjelas detailnya", "jernihkan fotonya", "{haze} tolong {downward}",
    "{shot} kurang {crisp}", "ketajaman +{amount}", "fotonya goyang, tajamin lagi", "tepiannya kelewat lembek",
    "detailnya terlalu samar", "ketajamannya belum cukup", "dongkrak {acuity}", "pangkas {haze}"]
  sharpen: ["perjelas [T <wajahnya>]"]
  blur scope=whole: ["buramkan {picture}", "{lower} {acuity}", "buat {picture} jadi {fuzzy}",
    "beri {haze} di seluruh foto", "{shot} terlalu tajam", "samarkan semua detailnya", "blurin fotonya",
    "{haze} tolong {upward}", "bikin tidak fokus", "gaussian blur {amount} px",
    "semuanya masih bisa dikenali, kaburkan saja", "tepiannya kelewat tajam", "detailnya terlalu menusuk mata",
    "ketajamannya berlebihan", "pangkas {acuity}", "pertebal {haze}"]
  blur: ["blur [T {backdrop}]", "buramkan [T <pelat nomornya>]"]
  mirror scope=whole: ["balik {picture} secara horizontal", "cerminkan {picture}", "beri efek cermin",
    "flip horizontal", "tukar sisi kiri dan kanan foto", "{shot} dibalik dari kiri ke kanan", "mirror fotonya",
    "buat seperti dilihat di cermin", "yang kiri jadi kanan dan sebaliknya", "balikkan mendatar",
    "selfienya terbalik kiri kanan, tolong dimirror"]
  upend scope=whole: ["balik {picture} secara vertikal", "jungkirkan {picture}", "buat fotonya terbalik atas bawah",
    "flip vertikal", "tukar sisi atas dan bawah foto", "{shot} dibalik dari atas ke bawah",
    "jungkir balikkan gambarnya", "buat fotonya sungsang", "yang atas jadi bawah dan sebaliknya",
    "balik sampai langit di bawah dan tanah di atas", "hasil scannya terjungkir, balik vertikal"]
  zoom_in scope=whole: ["zoom in", "zoom [T {tothing}]", "perbesar tampilan [T {tothing}]",
    "buat close-up [T {ofthing}]", "dekatkan kamera [T {tothing}]", "tampilkan [T {thing}] lebih dekat",
    "crop di sekitar [T {ofthing}]", "buat [T {being}] memenuhi bingkai", "persempit framingnya",
    "fotonya diambil terlalu jauh", "[T {fem}] kejauhan, zoom ke situ"]
  zoom_out scope=whole: ["zoom out", "jauhkan kameranya", "perluas {picture} melewati tepinya",
    "buat sudut pandangnya lebih lebar", "tampilkan lebih banyak area sekitarnya", "kurangi zoomnya",
    "perlihatkan {room} dari lebih jauh", "saya mau wide shot", "perlebar framingnya", "fotonya diambil terlalu dekat",
    "bingkainya sempit, mundurkan kameranya"]
