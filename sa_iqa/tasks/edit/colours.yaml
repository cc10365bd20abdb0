# The basic colour terms. Ranges are of hue in degrees, and of saturation and value from 0 to 1.
# A model wrote the names, in the reader's languages. The sentence encoder carries them to other forms and languages.
red:
  {hue: [342, 372], saturation: [0.5, 1], value: [0.25, 1],
   names: [red, rot, rojo, rouge, vermelho, rood, czerwony, красный, merah, 红色, 赤, 빨간색, أحمر, लाल]}
orange:
  {hue: [18, 38], saturation: [0.5, 1], value: [0.6, 1],
   names: [orange, naranja, laranja, oranje, pomarańczowy, оранжевый, oranye, 橙色, オレンジ色, 주황색, برتقالي, नारंगी]}
yellow:
  {hue: [43, 68], saturation: [0.35, 1], value: [0.5, 1],
   names: [yellow, gelb, amarillo, jaune, amarelo, geel, żółty, жёлтый, kuning, 黄色, 노란색, أصفر, पीला]}
green:
  {hue: [76, 170], saturation: [0.25, 1], value: [0.15, 1],
   names: [green, grün, verde, vert, groen, zielony, зелёный, hijau, 绿色, 緑, 초록색, أخضر, हरा]}
blue:
  {hue: [175, 250], saturation: [0.25, 1], value: [0.2, 1],
   names: [blue, blau, azul, bleu, blauw, niebieski, синий, biru, 蓝色, 青, 파란색, أزرق, नीला]}
purple:
  {hue: [260, 315], saturation: [0.25, 1], value: [0.2, 1],
   names: [purple, violet, lila, violett, morado, violeta, roxo, paars, fioletowy, фиолетовый, ungu, 紫色, 보라색, بنفسجي, बैंगनी]}
pink:
  {hue: [305, 360], saturation: [0.15, 0.7], value: [0.55, 1],
   names: [pink, rosa, rose, roze, różowy, розовый, merah muda, 粉色, ピンク, 분홍색, وردي, गुलाबी]}
