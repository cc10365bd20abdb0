# Model-labelled training sentences in German.
words:
  thing_acc: ["die <{one_of}>", "die <{one_of}>", "die <{one_of}>",
    den <Hund>, das rote <Auto>, ihren <Hut>, die alte <Ampel>, eine der <Pizzen>,
    den zweiten <Stuhl> von links, die <Frau>, den <Couchtisch>, die <stehlampe>, seinen <Bart>, den <Kirchturm>,
    diesen <Baum>, das <Sofa>, die gestreifte <Krawatte>, den <teppich>, das <Pferd>]
  thing_acc count=many: [die <Luftballons>, alle <Autos>, die <Vorhänge>, sämtliche <Kissen>,
    die <Tasse> und den <Teller>, "die <{many_of}>", "die <{many_of}>", "die <{many_of}>", "die <{many_of}>"]
  many_of: [Tische, Teller, Bäume, Bilder, Fenster, Pferde, Schuhe, Sessel, Teppiche, Boote, Züge, Gläser, Flaschen,
    Katzen, Pflanzen, Kinder, Männer, Schilder, Koffer, Regale, Sofas, Fahrräder, Türen, Uhren, Wolken, Körbe, Kabel,
    Steine, Hocker, Äste]
  one_of: [Flasche, Katze, Pflanze, Tür, Uhr, Wolke, Kerze, Tasche, Brille, Schüssel, Gabel, Kommode, Leiter, Mauer,
    Jacke, Ente, Ampel, Kiste]
  thing_acc count=2: [beide <Tassen>, zwei der <Schafe>]
  thing_acc count=3: [die drei <Barhocker>]
  thing_acc count=5: [die 5 <Kerzen>]
  thing_acc side=left: [den <Sessel> links, die linke <Vase>, den <Mann> am linken Bildrand]
  thing_acc side=right: [das <Fahrrad> auf der rechten Seite, den rechten <Schrank>]
  thing_nom: [der <Bus>, die <Katze>, das kleine <Boot>, der <Kronleuchter>, ihr <Kleid>, die <torte>,
    das <Bücherregal>, der hohe <Zaun>, seine <Jacke>, die <Brücke>, der <Heizkörper>, das <Bett>]
  thing_nom side=left: [der linke <Nachttisch>, das <Haus> links im Bild]
  thing_nom side=right: [die <Pflanze> ganz rechts, der rechte <Vogel>]
  things_nom count=many: [die <Leute>, die <Fliesen>, alle <Stühle>, die <Haare>]
  things_nom count=2: [die beiden <Lampen>]
  things_nom count=4: [die vier <Äpfel>]
  thing_dat: [dem <Tisch>, der <Banane>, dem weißen <Lieferwagen>, der <Kommode>, dem <Hemd>, der <Kuh>]
  thing_dat count=many: [den <Blumen>]
  thing_gen: [des <Sofas>, der <Tür>, des <Motorrads>, der <Wand>, seiner <Mütze>]
  new_acc: [eine <Katze>, ein grünes <Ledersofa>, etwas <Wasser>, einen <Spiegel>, eine warme <Decke>, ein <Gemälde>,
    nen <hund>, einen hellen <Teppich>, die <Lampe> aus dem zweiten Bild, einen <Regenbogen>]
  new_acc count=2: [zwei <Sessel>]
  new_acc count=3: [drei <Heißluftballons>, "3 <Enten>"]
  new_acc count=4: [vier rote <Tulpen>]
  new_acc count=6: [sechs <Eier>]
  new_acc count=many: [ein paar <Vögel>, mehrere <Kerzen>, eine Reihe von <Büchern>, zehn <Sterne>]
  new_nom: [ein <Leuchtturm>, eine <Obstschale>, ein kleiner <Junge>, ein <Segelboot>, eine dunkle <Wolke>, ein <Kamin>]
  other_acc: [einen <Fuchs>, ein <Klavier>, eine <Palme>, einen blauen <Traktor>, einen <Hamburger>,
    den <Stuhl> vom Referenzbild, zwei <Hocker>, ein <sideboard>]
  other_nom: [ein <Zebra>, eine <Holzbank>, ein <Cabrio>, eine <Ananas>, ein runder <Esstisch>]
  wear: [eine <Sonnenbrille>, einen roten <Schal>, eine <Krone>, einen <Helm>]
  being_nom: [der <Mann>, das <Mädchen>, die <Katze>, der <Bär>, die ältere <Dame>]
  being_dat: [dem <Hund>, der <Frau>, dem <Baby>]
  landmark: [dem Fenster, der Couch, dem Haus, der Tür]
  place: [auf dem Tisch, "neben {landmark}", im Hintergrund, an der Wand, "vor {landmark}", in der Ecke,
    "links von {landmark}"]
  place side=left: [links im Bild, oben links]
  place side=right: [auf der rechten Seite, rechts unten]
  goal: [auf das Regal, in die Mitte, an die Decke, auf die Wiese, unter den Tisch]
  goal side=left: [an den linken Rand]
  goal side=right: [nach rechts]
  colour: [blau, rot, dunkelgrün, knallgelb, rosa, schwarz, weiß, türkis, hellgrau, beige, golden, kariert]
  material: [Glas, Holz, Marmor, Samt, Edelstahl, dunkler Eiche]
  pose: [lächeln, sitzen, springen, die Augen schließen, in die Kamera schauen, winken]
  backdrop scope=background: [den <Hintergrund>, den <Himmel>]
  scenery: [einen <Strand>, eine <Berglandschaft>, einen <Sonnenuntergang>, eine <Skyline>]
  style: [Aquarell, Ölgemälde, Comic, Bleistiftzeichnung, Pixel-Art, Anime, Sepia]
  season: [Winter, Nacht, Herbst, früher Morgen]
  text: [Willkommen, STOPP, Nicht entfernen, "Alles Gute, Oma", Café Sonne, Mach das Licht aus, "2025",
    Heute geschlossen]
  picture: [das Foto, das Bild, die ganze Szene, das Zimmer, alles, dieses bild]
  opening: ["bitte ", "jetzt ", "ok, ", "so, ", "hallo, ", "eine Bitte: ", "und noch was: "]
  join: [", ", " und ", ", dann ", ". ", ". Außerdem: ", "; ", " und danach "]
  aside: [", ", ". ", ", aber ", " und ", " "]
  ending: [".", "!", ", bitte.", ". Danke!", " danke"]
  raise: ["erhöhe", "steigere", "verstärke", "booste"]
  lower: ["verringere", "reduziere", "senke", "vermindere"]
  upward: ["erhöhen", "anheben", "hochdrehen", "raufsetzen", "steigern"]
  downward: ["verringern", "absenken", "runterdrehen", "herabsetzen", "zurücknehmen"]
  lum: ["die Belichtung", "die Helligkeit", "die Lichtstärke", "die Gesamthelligkeit"]
  sat: ["die Sättigung", "die Farbsättigung", "die Farbintensität", "die Leuchtkraft der Farben"]
  con: ["den Kontrast", "die Kontraste", "den Bildkontrast", "den Hell-Dunkel-Unterschied"]
  acuity: ["die Schärfe", "die Bildschärfe", "die Detailschärfe", "die Kantenschärfe"]
  haze: ["die Unschärfe", "die Weichzeichnung", "den Weichzeichner", "die Verschwommenheit"]
  bit: ["etwas", "ein bisschen", "deutlich", "einen Tick", "viel"]
  bright: ["hell", "licht", "stark belichtet", "lichtdurchflutet"]
  dark: ["dunkel", "düster", "finster", "schummrig"]
  brighter: ["heller", "lichter", "stärker belichtet", "lichtdurchfluteter"]
  darker: ["dunkler", "düsterer", "finsterer", "schummriger", "schwächer belichtet"]
  warmish: ["warm", "gelblich", "orange", "gelbstichig", "rötlich"]
  coolish: ["kühl", "kalt", "bläulich", "blaustichig", "eisig"]
  warmer: ["wärmer", "gelblicher", "goldener", "warmtoniger"]
  cooler: ["kühler", "kälter", "bläulicher", "frostiger"]
  warmhue: ["Gelb", "Orange", "Bernstein", "Gold"]
  coolhue: ["Blau", "Cyan", "Eisblau", "Stahlblau"]
  warmlamp: ["Kerzenlicht", "Glühlampenlicht", "warmweißen LEDs", "Kaminlicht", "2700-K-Licht"]
  coollamp: ["bläulichem Neonlicht", "kaltweißen LEDs", "kühlem Nordlicht", "tageslichtweißen Röhren", "6500-K-Licht"]
  vivid: ["kräftig", "satt", "lebhaft", "knallig", "intensiv", "gesättigt"]
  pale: ["blass", "matt", "fahl", "verwaschen", "gedeckt", "entsättigt"]
  vivider: ["kräftiger", "satter", "lebhafter", "knalliger", "intensiver"]
  paler: ["blasser", "matter", "fahler", "gedeckter", "dezenter"]
  punchy: ["kontrastreich", "kontraststark", "hart im Kontrast", "kontrastig"]
  flat: ["flach", "flau", "kontrastarm", "kontrastschwach"]
  crisp: ["scharf", "gestochen scharf", "klar umrissen", "scharfkantig"]
  fuzzy: ["unscharf", "verschwommen", "verwischt", "weichgezeichnet"]
orders:
  add: ["füge [P {place}] [N {new_acc}] hinzu", "[N {new_acc}] hinzufügen", "setz [N {new_acc}] [P {goal}]",
    "[P {place}] fehlt noch [N {new_nom}]", "ich hätte gern [N {new_acc}] [P {place}]",
    "kannst du [P {place}] [N {new_acc}] einfügen", "was wäre, wenn [P {place}] [N {new_nom}] wäre",
    "gib [T {being_dat}] [N {wear}]", "[T {being_nom}] soll [N {wear}] tragen",
    "[P {place}] sollte [N {new_nom}] zu sehen sein", "noch [N {new_acc}] dazu", "mach mal [N {new_acc}] rein",
    "häng [N ein <Bild>] [P an die Wand]", "ergänze {picture} um [N {new_acc}]",
    "es soll [N {new_nom}] eingefügt werden", "platzier [N {new_acc}] [P {place}]",
    "stell [N <Salz> und <Pfeffer>] [P auf den Tisch]", "füg [N {new_acc}] ein"]
  add count=many: ["füge [N ein paar \"<Luftballons>\"] hinzu"]
  remove: ["entferne [T {thing_acc}]", "[T {thing_acc}] entfernen", "[T {thing_nom}] muss weg",
    "nimm [T {thing_acc}] [P vom Tisch]", "ich will [T {thing_acc}] nicht im Bild haben",
    "zeig {picture} ohne [T {thing_acc}]", "weg mit [T {thing_dat}]", "kannst du [T {thing_acc}] wegretuschieren",
    "[T {things_nom}] sollen verschwinden", "lösch [T {thing_acc}] raus", "[T {thing_nom}] gehört da nicht hin",
    "lass [T {thing_acc}] weg", "[T {thing_nom}] soll gelöscht werden", "mach [T {thing_acc}] weg",
    "entfern [T die <Leuchte>] [P über dem Esstisch]", "[T den <Text>] ausradieren",
    "[T {things_nom}] stören, raus damit"]
  remove count=many: ["keine [T <Menschen>] mehr"]
  remove scope=background: ["entferne [T den <Hintergrund>]"]
  replace: ["ersetze [T {thing_acc}] durch [N {other_acc}]", "tausch [T {thing_acc}] gegen [N {other_acc}] aus",
    "[N {other_nom}] statt [T {thing_gen}]", "verwandle [T {thing_acc}] in [N {other_acc}]",
    "mach aus [T {thing_dat}] [N {other_acc}]", "[T {thing_nom}] soll [N {other_nom}] sein",
    "[T {thing_nom}] -> [N {other_nom}]", "anstelle [T {thing_gen}] möchte ich [N {other_acc}]",
    "[T {thing_acc}] durch [N {other_acc}] ersetzen", "mach [N {other_acc}] daraus",
    "könntest du [N {other_acc}] für [T {thing_acc}] einsetzen", "was, wenn [T {thing_nom}] [N {other_nom}] wäre",
    "[T {things_nom}] sollen durch [N {other_acc}] ersetzt werden",
    "wo jetzt [T {thing_nom}] ist, soll [N {other_nom}] hin", "aus [T {thing_dat}] wird [N {other_nom}]",
    "lieber [N {other_nom}] als [T {thing_nom}]", "ändere [T {backdrop}] in [N {scenery}]"]
  replace scope=background: ["nimm als [T <Hintergrund>] [N {scenery}]"]
  recolour: ["mach [T {thing_acc}] [N {colour}]", "färbe [T {thing_acc}] [N {colour}] ein",
    "[T {thing_nom}] soll aus [N {material}] sein", "ändere die Farbe [T {thing_gen}] zu [N {colour}]",
    "[T {thing_acc}] von braun auf [N {colour}] ändern", "[T {thing_nom}] -> [N {colour}]",
    "ich hätte [T {thing_acc}] lieber in [N {colour}]", "[T {things_nom}] sollten [N {colour}] sein",
    "streich [T die <Wand>] [N {colour}]", "kannst du [T {thing_acc}] [N {colour}] lackieren",
    "mach [T die <Kuh>] [N schwarz-weiß]", "mach [T das <Hemd> des Mannes] [N {colour}]",
    "wie sähe [T {thing_nom}] in [N {colour}] aus", "gib [T {thing_dat}] eine Oberfläche aus [N {material}]",
    "[N {colour}] statt grau für [T {thing_acc}]", "[T {thing_nom}] muss [N {colour}] umgefärbt werden",
    "verpass [T {thing_dat}] [N ein Blumenmuster]", "tön [T {backdrop}] [N {colour}]"]
  alter: ["lass [T das <Kind>] [N {pose}]", "[T {being_nom}] soll [N {pose}]", "[N öffne] [T die <Tür>]",
    "mach [T {thing_acc}] [N größer]", "schieb [T {thing_acc}] [N an die Wand]", "[T {thing_acc}] [N verkleinern]",
    "könnte [T {being_nom}] [N {pose}]", "ich möchte, dass [T {being_nom}] [N traurig guckt]",
    "[T {thing_nom}] sollte [N alt und kaputt] aussehen", "[N dreh] [T {thing_acc}] um",
    "[T {things_nom}] müssen [N weiter nach hinten]", "bring [T den <Hund>] dazu, [N sich hinzulegen]",
    "[T das <Fenster>] [N zumachen]", "[N heb] [T seinen linken <Arm>]"]
  write: ["schreib \"[Q {text}]\" auf [T das <Schild>]", "ändere den Text auf [T {thing_dat}] zu „[Q {text}]“",
    "auf [T der <Tafel>] soll [Q {text}] stehen", "ersetze \"Ausgang\" durch \"[Q {text}]\"",
    "füge [P {place}] den Schriftzug '[Q {text}]' hinzu", "[T {thing_acc}] mit „[Q {text}]“ beschriften",
    "kannst du [P oben] \"[Q {text}]\" hinschreiben", "die Aufschrift soll lauten: [Q {text}]"]
  restyle scope=whole: ["mach [N ein Aquarell] daraus", "{picture} im Stil von [N van Gogh]",
    "es soll [N {season}] sein", "[N {style}]", "wandle {picture} in [N {style}] um", "lass es [N schneien]",
    "wie sähe {picture} bei [N Nebel] aus", "ich hätte {picture} gern als [N {style}]",
    "richte den Raum [N skandinavisch] ein"]
  describe scope=whole: [ein Foto von einem sitzenden Hund, zwei Katzen schlafen auf einem Sofa,
    "ein alter Mann, lachend", ein helles Wohnzimmer mit Kamin, "eine Frau, die im Regen Rad fährt",
    roter Bus vor einem Bahnhof, Aufnahme eines Vogels mit ausgebreiteten Flügeln, Kinder spielen am Strand]
  keep: ["lass [T {thing_acc}] so, wie es ist", "[T {thing_acc}] nicht anfassen", "entferne [T {thing_acc}] nicht",
    "[T {thing_nom}] muss bleiben", "ohne [T {thing_acc}] zu verändern",
    "[T {things_nom}] dürfen nicht gelöscht werden", "behalte [T die <Beleuchtung>] bei",
    "Finger weg von [T {thing_dat}]"]
  keep scope=whole: [der Rest bleibt gleich, ohne sonst etwas zu ändern, alles andere beibehalten, sonst nix ändern]
  keep scope=background: ["[T der <Hintergrund>] bleibt, wie er ist", "gleicher [T <Hintergrund>]"]
  brighten scope=whole: ["mach {picture} heller", es ist viel zu dunkel, weniger düster, füge mehr Licht hinzu,
    "kannst du {picture} aufhellen", Helligkeit rauf, ich wünsche mir mehr Tageslicht im Raum,
    "{raise} {lum}", "{lum} {bit} {upward}", "{picture} soll {bit} {brighter} werden",
    "mach {picture} weniger {dark}", "{picture} ist mir zu {dark}", "der Raum ist nicht {bright} genug"]
  brighten: ["hell [T {thing_acc}] auf"]
  darken scope=whole: ["dunkle {picture} ab", dimm das Licht, "{picture} ist zu hell", Helligkeit reduzieren,
    nicht so grell, der Raum sollte dunkler sein,
    "{lower} {lum}", "{lum} {bit} {downward}", "{picture} soll {bit} {darker} werden",
    "mach {picture} weniger {bright}", "{picture} ist mir zu {bright}", "der Raum ist nicht {dark} genug"]
  darken: ["mach [T {thing_acc}] dunkler", "[T {backdrop}] abdunkeln"]
  warm scope=whole: [mach das Licht wärmer, "gemütlicheres, goldenes Licht", "{picture} wirkt zu kalt",
    entferne den Blaustich, die Beleuchtung soll weniger kühl sein, Weißabgleich wärmer stellen,
    "mach die Beleuchtung {bit} {warmer}", "das Licht soll weniger {coolish} wirken",
    "{picture} ist zu {coolish} geraten", "verschiebe den Weißabgleich Richtung {warmhue}",
    "beleuchte den Raum mit {warmlamp}", "{raise} die Wärme des Lichts"]
  warm: ["[T {thing_acc}] wärmer ausleuchten"]
  cool scope=whole: ["lass {picture} kühler wirken", nicht so warm, das Licht ist mir zu gelb,
    ich möchte kaltweißes Licht, nimm den Gelbstich raus, geht die Farbstimmung etwas kälter,
    "mach die Beleuchtung {bit} {cooler}", "das Licht soll weniger {warmish} wirken",
    "{picture} ist zu {warmish} geraten", "verschiebe den Weißabgleich Richtung {coolhue}",
    "beleuchte den Raum mit {coollamp}", "{lower} die Wärme des Lichts"]
  cool: ["[T {backdrop}] kühler abstimmen"]
  saturate scope=whole: [erhöhe die Sättigung, die Farben sollen kräftiger sein, "{picture} ist ganz ausgewaschen",
    weniger blass, mehr Farbe reinbringen, "kannst du {picture} bunter machen",
    "{raise} {sat}", "{sat} {bit} {upward}", "mach die Farben {bit} {vivider}",
    "die Farben sollen weniger {pale} sein", "die Farben sind mir zu {pale}", "die Farbtöne sind nicht {vivid} genug"]
  saturate: ["[T {thing_nom}] braucht sattere Farben"]
  desaturate scope=whole: ["viel zu bunt", "Sättigung runter", "die Farben sollten weniger knallig sein",
    "die Farben etwas dämpfen",
    "{lower} {sat}", "{sat} {bit} {downward}", "mach die Farben {bit} {paler}",
    "die Farben sollen weniger {vivid} sein", "die Farben sind mir zu {vivid}",
    "die Farbtöne sind nicht {pale} genug"]
  monochrome scope=whole: ["mach {picture} schwarz-weiß", "entferne die Farbe", "in Graustufen umwandeln",
    "das Bild soll ganz ohne Farben sein", "bitte monochrom"]
  desaturate: ["entsättige [T {backdrop}]"]
  colourise scope=whole: [koloriere dieses alte Schwarz-Weiß-Foto, ich möchte die alte Aufnahme in Farbe sehen,
    nicht mehr schwarzweiß, mach aus dem Graustufenbild ein Farbfoto, "{picture} nachkolorieren", "von s/w zu Farbe"]
  raise_contrast scope=whole: [mehr Kontrast, "{picture} wirkt zu flau", dreh den Kontrast hoch, weniger kontrastarm,
    Lichter und Schatten sollen sich stärker abheben,
    "{raise} {con}", "kannst du {con} {bit} {upward}", "{picture} soll eher {punchy} aussehen",
    "mach {picture} weniger {flat}", "{picture} ist zu {flat}", "der Kontrast ist zu schwach"]
  raise_contrast: ["mach [T {thing_acc}] kontrastreicher"]
  lower_contrast scope=whole: [Kontrast verringern, die Kontraste sind zu hart, "mach {picture} weniger kontrastreich",
    ich will nicht so viel Kontrast, kannst du den kontrast abmildern,
    "{lower} {con}", "kannst du {con} {bit} {downward}", "{picture} soll eher {flat} aussehen",
    "mach {picture} weniger {punchy}", "{picture} ist zu {punchy}", "der Kontrast ist zu stark"]
  lower_contrast: ["nimm bei [T {thing_dat}] Kontrast raus"]
  sharpen scope=whole: ["schärfe {picture} nach", entferne die Unschärfe, es ist zu verschwommen, weniger unscharf,
    die Details sollen klarer werden,
    "{raise} {acuity}", "{haze} {downward}", "{picture} soll weniger {fuzzy} sein"]
  sharpen: ["stell [T {thing_acc}] scharf"]
  blur scope=whole: ["{picture} weichzeichnen", nicht so scharf, füge etwas Unschärfe hinzu, reduzier die Schärfe,
    "{lower} {acuity}", "{haze} {upward}", "{picture} soll weniger {crisp} sein"]
  blur: ["mach [T {backdrop}] unscharf", "[T {thing_nom}] soll verschwommen sein", "verwisch [T das <Gesicht>]"]
  mirror scope=whole: ["spiegle {picture}", horizontal spiegeln, vertausche links und rechts,
    "ich brauche {picture} seitenverkehrt", kannst du es spiegelverkehrt machen]
  upend scope=whole: ["stell {picture} auf den Kopf", vertikal spiegeln, oben und unten vertauschen,
    "{picture} soll kopfüber sein", klapp das Bild senkrecht um]
  zoom_in scope=whole: [zoom rein, enger zuschneiden, das ist zu weit weg, "zoome auf [T das <Gesicht>]",
    "Nahaufnahme von [T dem <Hund>]", "geh näher an [T den <Tisch>] ran", weniger Weitwinkel]
  zoom_out scope=whole: [rauszoomen, "erweitere {picture} über die Ränder hinaus", zeig mehr von der Umgebung,
    das ist zu nah dran, ich möchte einen weiteren Bildausschnitt, nicht so eng beschnitten, weniger Zoom]
