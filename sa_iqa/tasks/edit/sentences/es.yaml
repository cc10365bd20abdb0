# Model-labelled training sentences in Spanish.
words:
  thing: ["el <perro>", "la <furgoneta> blanca", "su <sombrero>", "ese <semáforo> viejo", "una de las <empanadas>",
    "el <sofá>", "la <lámpara de pie>", "la segunda <silla> desde la izquierda", "el <señor> de gafas", "la <niña>",
    "la <alfombra> roja", "esta <mesita de noche>", "el <campanario>", "su <barba>", "la <palmera>", "el <carro> azul",
    "la <camiseta> del chico", "el <caballo>", "la <nevera>", "su <mano> izquierda", "el <microondas>", "la <papelera>",
    "ese <enchufe>", "el <cabecero> de mimbre", "la <sombrilla> de rayas", "el <radiador>", "su <reloj de pulsera>",
    "la <maceta> rota", "el <patinete>", "la <grúa> del fondo", "el <tendedero>", "la <cafetera>"]
  thing count=many: ["los <globos>", "todos los <coches>", "las <cortinas>", "esos <turistas>",
    "la <taza> y el <plato>", "los <cables> sueltos", "todas las <migas>", "los <imanes> de la nevera",
    "las <cajas> de cartón", "cada uno de los <conos>"]
  thing count=2: ["ambas <copas>", "los dos <sillones>", "las dos <farolas>"]
  thing count=3: ["las tres <ovejas>"]
  thing count=5: ["los 5 <limones>"]
  thing side=left: ["el <jarrón> de la izquierda", "la <mujer> del lado izquierdo",
    "el <perchero> que queda a mano izquierda", "la <butaca> izquierda"]
  thing side=right: ["el <árbol> de la derecha", "la <moto> que está a la derecha", "el <buzón> del extremo derecho",
    "la <persiana> derecha"]
  thing count=4: ["los cuatro <platos>"]
  ofthing: ["del <autobús>", "de la <falda>", "de la <puerta> principal", "del <cojín> grande", "de su <pelo>"]
  ofthing count=many: ["de las <paredes>", "de los <zapatos>"]
  being: ["el <gato>", "la <abuela>", "el <bebé>", "la <chica> rubia", "el <oso>", "el <camarero>"]
  backdrop scope=background: ["el <fondo>", "el <cielo>", "el <paisaje> de atrás"]
  new: ["un <loro>", "un <sillón> de cuero verde", "un poco de <nieve>", "una <chimenea>", "una <bicicleta> antigua",
    "un <espejo> redondo", "una <manta> cálida", "un <faro>", "una <tarta de queso>", "un <ventilador de techo>",
    "la <lámpara> de la segunda imagen", "un <cuadro> en blanco y negro", "un <puf> de lana", "una <tetera>",
    "un <columpio>", "un <frutero> lleno", "una <cometa>", "otra <silla>", "otro <cojín> igual"]
  new count=2: ["dos <taburetes>", "un par de <gaviotas>", "dos <apliques> de latón", "otras dos <tazas>"]
  new count=3: ["tres <globos aerostáticos>"]
  new count=4: ["4 <velas>"]
  new count=6: ["seis <naranjas>"]
  new count=many: ["unas <flores>", "varios <libros>", "un montón de <mariposas>", "diez <palomas>", "algunas <nubes>",
    "unos cuantos <juguetes>", "más <plantas>"]
  new count=5: ["cinco <manzanas>"]
  other: ["un <tigre>", "una <hamaca>", "un <camión de bomberos>", "una <sandía>", "un <robot> plateado",
    "unos <girasoles>", "una <estantería> de pino", "el <sofá> de la foto de referencia"]
  garment: ["una <bufanda>", "unas <gafas de sol>", "una <corona> dorada", "un <casco>"]
  scenery: ["una <playa>", "un <bosque> nevado", "una <ciudad> de noche"]
  landmark: ["la ventana", "la cama", "la fuente", "la escalera"]
  place: ["sobre la mesa", "junto a {landmark}", "detrás de {landmark}", "en el techo", "al fondo", "en primer plano",
    "a la izquierda de {landmark}", "en la pared"]
  place side=left: ["a la izquierda", "en la esquina inferior izquierda", "a mano izquierda", "en la mitad izquierda",
    "junto al borde izquierdo", "arriba a la izquierda", "en el hueco de la izquierda"]
  place side=right: ["a la derecha", "en el lado derecho de la foto", "a mano derecha", "en la mitad derecha",
    "junto al borde derecho", "abajo a la derecha", "en el rincón de la derecha"]
  colour: ["azul", "verde oliva", "rosa pastel", "negro", "naranja", "gris oscuro", "blanco y negro", "granate"]
  material: ["madera", "cristal", "mármol", "terciopelo", "oro"]
  sign: ["el <cartel>", "la <pizarra>", "el <letrero> de neón", "la <etiqueta>"]
  text: ["ABIERTO", "Feliz cumpleaños", "No borrar", "Bar Manolo", "Rebajas 50%", "Apaga la luz"]
  style: ["acuarela", "cómic", "pintura al óleo", "pixel art", "dibujo a lápiz", "anime"]
  picture: ["la foto", "esta imagen", "toda la escena", "la habitación", "el salón"]
  opening: ["por favor, ", "ahora ", "porfa ", "oye, ", "a ver, ", "primero "]
  join: [" y ", ", luego ", ". ", ". Además, ", "; ", " y después ", ", ", " y también ", ", y de paso ", ". Luego ",
    " y ya que estás ", ". Por último, ", ", y además ", ". Otra cosa: ", ". Ah, y ", " y a continuación ",
    ". Hecho esto, "]
  aside: [", ", ". ", " pero ", " y ", " ", ", eso sí, ", ", pero ", "; ", ". Ojo: ", ". Eso sí, ", ", solo que ",
    ". Importante: ", " - "]
  ending: [".", "!", ", por favor.", ". ¡Gracias!", " porfa"]
  raise: ["aumenta", "sube", "incrementa", "eleva", "refuerza"]
  lower: ["disminuye", "baja", "reduce", "rebaja", "atenúa"]
  upward: ["aumentar", "subir", "incrementar", "elevar"]
  downward: ["disminuir", "bajar", "reducir", "rebajar"]
  lum: ["la exposición", "el brillo", "la luminosidad", "el nivel de luz"]
  sat: ["la saturación", "la intensidad del color", "la viveza de los colores", "la fuerza del color"]
  con: ["el contraste", "los contrastes", "el contraste tonal", "la diferencia entre luces y sombras"]
  acuity: ["la nitidez", "la definición", "el enfoque", "la nitidez de los bordes"]
  haze: ["el desenfoque", "el difuminado", "la borrosidad", "el efecto borroso"]
  bit: ["un poco", "algo", "bastante", "ligeramente"]
  bright: ["clara", "luminosa", "iluminada", "brillante"]
  dark: ["oscura", "sombría", "tenebrosa", "lóbrega"]
  warmish: ["cálida", "amarillenta", "dorada", "anaranjada"]
  coolish: ["fría", "azulada", "gélida", "azul"]
  warmhue: ["el amarillo", "el naranja", "el ámbar", "el dorado"]
  coolhue: ["el azul", "el cian", "el celeste", "los tonos fríos"]
  warmlamp: ["luz de velas", "bombillas incandescentes", "LED blanco cálido", "luz de chimenea", "luz de 2700 K"]
  coollamp: ["fluorescentes azulados", "LED blanco frío", "luz fría de invierno", "luz blanca de quirófano",
    "luz de 6500 K"]
  vivid: ["vivos", "intensos", "saturados", "vibrantes", "chillones"]
  pale: ["pálidos", "apagados", "deslavados", "desvaídos", "desaturados"]
  punchy: ["contrastada", "dura de contraste", "marcada en luces y sombras", "fuerte de contraste"]
  flat: ["plana", "floja de contraste", "suave de contraste", "plana de tonos"]
  crisp: ["nítida", "definida", "enfocada", "precisa en los detalles"]
  fuzzy: ["borrosa", "desenfocada", "difusa", "difuminada"]
orders:
  add: ["añade [N {new}] [P {place}]", "pon [P {place}] [N {new}]", "agrega [N {new}]",
    "[P {place}] debería haber [N {new}]", "¿y si hubiera [N {new}] [P {place}]?", "aquí falta [N {new}]",
    "quiero [N {new}] [P {place}]", "que [T {being}] lleve [N {garment}]", "ponle [N {garment}] [T al <perro>]",
    "me puedes colocar [N {new}] [P {place}]", "haz que aparezca [N {new}]", "quedaría bien [N {new}] [P {place}]",
    "cuelga [N un <cuadro>] [P en la pared]", "anadir [N {new}] a {picture}", "incluye [N un \"<arcoíris>\"]",
    "mete [N {new}] [P {place}]", "planta [N un <olivo>] [P {place}]", "échale [N un poco de <canela>] [P por encima]",
    "echo de menos [N {new}] [P {place}]", "¿sería posible incorporar [N {new}]?",
    "coloque [N {new}] [P {place}] para llenar el vacío", "sumale [N {new}] a {picture}",
    "ese rincón está pidiendo [N {new}]", "decora el salón con [N {new}]", "no vendría mal [N {new}] [P {place}]",
    "dibújame [N {new}] [P {place}], que se ve muy vacío", "instalar [N un <toldo>] [P {place}]"]
  add count=1: ["pon [N otro <taburete>] [P {place}]", "añade [N una <vela>] más",
    "ya hay tres, pero cabe [N otra <maceta>]"]
  add count=2: ["agrégale [N dos <sillas>] más"]
  remove: ["quita [T {thing}]", "elimina [T {thing}] de {picture}", "borrar [T {thing}]", "no quiero ver [T {thing}]",
    "[T {thing}] sobra", "fuera [T {thing}]", "haz desaparecer [T {thing}]", "¿podrías sacar [T {thing}]?",
    "muéstrame {picture} sin [T {thing}]", "deshazte [T {ofthing}]", "q no salga [T {thing}]",
    "[T {thing}] no debería estar ahí", "retira [T la <botella>] [P de la mesa]", "kita [T el <texto>]",
    "que se elimine [T la <luz> del techo]", "llévate [T {thing}] de ahí", "suprima [T {thing}]",
    "me estorba [T {thing}]", "bórrame [T {thing}], que distrae mucho", "que no quede ni rastro [T {ofthing}]",
    "[T {thing}] no pinta nada aquí", "¿te puedes cargar [T {thing}]?", "prescindamos [T {ofthing}]",
    "sacá [T {thing}] para despejar el espacio", "ojalá no estuviera [T {thing}]"]
  remove count=many: ["quita [T las <pegatinas>], todas", "que no quede [T ni un solo <coche>]",
    "borra [T todas y cada una de las <manchas>]", "hay [T <moscas>] por todos lados, elimínalas todas"]
  replace: ["cambia [T {thing}] por [N {other}]", "sustituye [T {thing}] por [N {other}]",
    "[N {other}] en vez [T {ofthing}]", "convierte [T {thing}] en [N {other}]",
    "en lugar [T {ofthing}] pon [N {other}]", "[T {thing}] debería ser [N {other}]",
    "reemplazar [T {thing}] con [N {other}]", "que sea [N {other}]", "¿y si [T {being}] fuera [N {other}]?",
    "donde está [T {thing}] quiero [N {other}]", "[T {thing}] -> [N {other}]",
    "haz que [T {being}] se transforme en [N {other}]", "canbia [T {backdrop}] por [N {scenery}]",
    "que [T {backdrop}] pase a ser [N {scenery}]", "prefiero [N {other}] antes que [T {thing}]",
    "cámbiame [T {thing}] por [N {other}]", "quita [T {thing}] y pon en su lugar [N {other}]",
    "favor de reemplazar [T {thing}] por [N {other}]", "que [N {other}] ocupe el sitio [T {ofthing}]",
    "probemos con [N {other}] en lugar [T {ofthing}]", "donde ahora se ve [T {thing}] va [N {other}]",
    "me pega más [N {other}] que [T {thing}]", "¿cómo quedaría [N {other}] en vez [T {ofthing}]?",
    "transfórmame [T {thing}] en [N {other}]", "sale [T {thing}] y entra [N {other}]",
    "usa [N {other}] como sustituto [T {ofthing}]", "no es [T {thing}] lo que quiero, sino [N {other}]",
    "sustituya [T {thing}] por [N {other}] para modernizar el ambiente", "[T {thing}], cámbialo por [N {other}]"]
  recolour: ["pinta [T {thing}] de [N {colour}]", "pon [T {thing}] en [N {colour}]",
    "cambia el color [T {ofthing}] a [N {colour}]", "que [T {thing}] sea de [N {material}]",
    "[T {thing}] tendría que ser de color [N {colour}]", "pasa [T {thing}] de rojo a [N {colour}]",
    "[T {thing}] en [N {colour}]", "tiñe de [N {colour}] [T su <pelo>]",
    "¿cómo se vería [T {thing}] en [N {material}]?", "haz [T la <vaca>] [N blanca y negra]",
    "quiero [T el <mantel>] [N a cuadros]", "dale un tono [N {colour}] a [T la <fachada>]",
    "el material [T {ofthing}] debe ser [N {material}]", "vuelve [N {colour}] [T {backdrop}]",
    "cambia [T la <corbata> del novio] a [N {colour}]", "tapiza [T el <sillón>] en [N {colour}]",
    "lacar [T la <cómoda>] en [N {colour}]", "dale una mano de pintura [N verde] a [T la <valla>]",
    "me gustaría ver [T {thing}] en [N {colour}]", "repinte [T {thing}] de [N {colour}] para que combine",
    "¿me pones [T {thing}] de color [N {colour}]?", "[T {thing}] mejor en [N {colour}]",
    "colorea [T {thing}] de [N {colour}]", "forra [T la <columna>] de [N {material}]",
    "nuevo color [T {ofthing}]: [N {colour}]", "prueba el [N {colour}] en [T {thing}]",
    "acabado en [N {material}] para [T {thing}]", "el color [T {ofthing}] no me convence, que sea [N {colour}]",
    "pintá [T {thing}] de [N {colour}], así resalta"]
  alter: ["haz que [T {being}] [N sonría]", "que [T {being}] [N se siente]", "[N abre] [T la <puerta>]",
    "haz [T {thing}] [N más grande]", "mueve [T {thing}] [N hacia la pared]", "[T {being}] debería [N estar durmiendo]",
    "¿puede [T {being}] [N mirar a la cámara]?", "[N achica] [T {thing}]", "quiero ver [T al <niño>] [N saltando]",
    "[N cierra] [T su <boca>]", "pon [T la <botella>] [N boca abajo]", "[T {being}] [N con cara de enfado]"]
  write: ["escribe \"[Q {text}]\" en [T {sign}]", "que [T {sign}] diga «[Q {text}]»",
    "cambia el texto de [T la <pancarta>] a \"[Q {text}]\"", "en [T {sign}] debe poner [Q {text}]",
    "añade el texto '[Q {text}]' [P {place}]", "sustituye \"cerrado\" por \"[Q {text}]\"",
    "pon la frase “[Q {text}]” [P arriba]"]
  restyle scope=whole: ["convierte {picture} en [N {style}]", "hazlo estilo [N {style}]", "que sea [N de noche]",
    "[N sepia]", "¿cómo sería {picture} en [N invierno]?", "haz que [N llueva]",
    "redibújala como si fuera [N un Van Gogh]"]
  describe scope=whole: ["una foto de un perro sentado", "dos gatos dormidos en un sofá", "un anciano riéndose",
    "una cocina moderna con isla de mármol", "mujer con paraguas rojo cruzando la calle", "un pájaro que abre las alas",
    "un velero navega frente a la costa"]
  keep: ["no toques [T {thing}]", "no quites [T {thing}]", "dejando [T {thing}] donde está",
    "[T {being}] se queda igual", "conserva la iluminación", "sin modificar [T {thing}]", "respeta [T {thing}]",
    "[T {thing}] ni tocarlo", "cuidado con no estropear [T {thing}]", "sin que afecte a [T la <cara>]",
    "deje [T {thing}] tal cual", "no hace falta cambiar [T {thing}]"]
  keep scope=whole: ["deja el resto como está", "sin cambiar nada más", "todo lo demás igual", "que lo demás no cambie",
    "lo demás me gusta así", "respetando la distribución de los muebles"]
  keep scope=background: ["mantén [T el <fondo>]", "mismo [T <fondo>]"]
  brighten scope=whole: ["aclara {picture}", "está demasiado oscuro", "añade más luz", "que se vea menos oscura",
    "sube el brillo",
    "{raise} {lum}", "hay que {upward} {bit} {lum}", "haz la imagen {bit} más {bright}",
    "que la habitación quede menos {dark}", "la foto está demasiado {dark}", "la escena no es lo bastante {bright}",
    "alumbra mejor la escena", "sácala de la penumbra", "súbele un paso de exposición", "quedó subexpuesta",
    "casi no se ve nada de lo oscuro que está", "¿le podrías dar más claridad?",
    "levanta la luz general, que la voy a imprimir", "aclárela un poquito", "le falta luz por todos lados",
    "métele luz a la toma", "un puntito más clara", "que entre el sol a raudales en el salón",
    "enciende todas las luces del cuarto", "esta habitación parece una cueva", "inunda la estancia de luz natural",
    "pon las lámparas al máximo", "me gustaría una cocina con mucha más luz de día",
    "gira el regulador para que las lámparas alumbren más", "el dormitorio necesita ganar luminosidad para el anuncio",
    "con tan poca luz aquí no se puede ni leer", "baña de claridad todo el espacio", "no la dejes tan en tinieblas"]
  brighten: ["ilumina más [T {thing}]"]
  darken scope=whole: ["oscurece {picture}", "baja las luces", "hay demasiada luz", "menos brillo",
    "que no esté tan iluminada",
    "{lower} {lum}", "hay que {downward} {bit} {lum}", "haz la imagen {bit} más {dark}",
    "que la habitación quede menos {bright}", "la foto está demasiado {bright}", "la escena no es lo bastante {dark}",
    "ensombrece la escena", "sume todo en la penumbra", "bájale un paso de exposición", "quedó sobreexpuesta",
    "casi no se ve nada de lo quemada que está", "¿le podrías restar claridad?",
    "rebaja la luz general, que me encandila", "oscurézcala un poquito", "le sobra luz por todos lados",
    "quítale luz a la toma", "un puntito más oscura", "que entre mucho menos sol en el salón",
    "apaga casi todas las luces del cuarto", "esta habitación deslumbra", "deja la estancia a media luz",
    "pon las lámparas al mínimo", "me gustaría una cocina con mucha menos luz de día",
    "gira el regulador para que las lámparas alumbren menos", "el dormitorio necesita una luz tenue para dormir",
    "con tanta luz aquí no se puede ver una película", "envuelve en sombras todo el espacio",
    "ambiente íntimo, casi a oscuras"]
  darken: ["haz [T el <sofá>] más oscuro"]
  warm scope=whole: ["pon una luz más cálida", "{picture} se ve muy fría", "luz dorada más acogedora",
    "quita el tono azulado",
    "pon la iluminación {bit} más {warmish}", "quiero una luz menos {coolish}", "la foto salió demasiado {coolish}",
    "lleva el balance de blancos hacia {warmhue}", "ilumina la habitación con {warmlamp}",
    "{raise} la calidez de la luz", "caliéntame un poco los tonos", "dale un toque de calidez", "tira mucho a azul",
    "corrige la dominante azul", "vira la foto hacia el ámbar", "¿podría entibiar los colores?",
    "que todo tenga un matiz de miel", "calentar la imagen para que la piel no se vea tan helada",
    "le falta calorcito al color", "temperatura de color: más cálida", "menos azul, más dorado",
    "con esa luz tan fría el salón parece un hospital", "cambia la luz blanca por luz cálida",
    "baña el cuarto en un resplandor dorado", "que las lámparas den una luz amarillita",
    "quiero una iluminación hogareña, como junto a la lumbre", "pasa los focos de blanco frío a blanco cálido",
    "templa la luz del comedor, que resulta gélida", "ojalá la luz del dormitorio fuera más acogedora",
    "que la luz que entra tenga el tono de la hora dorada", "ambienta la sala con luz ambarina para la cena"]
  cool scope=whole: ["enfría los tonos", "la luz no tan cálida", "está demasiado amarillenta",
    "balance de blancos más frío",
    "pon la iluminación {bit} más {coolish}", "quiero una luz menos {warmish}", "la foto salió demasiado {warmish}",
    "lleva el balance de blancos hacia {coolhue}", "ilumina la habitación con {coollamp}",
    "{lower} la calidez de la luz", "enfríame un poco los colores", "dale un toque de frialdad", "tira mucho a naranja",
    "corrige la dominante amarilla", "vira la foto hacia el azul",
    "¿podría refrescar los tonos, que están muy cálidos?", "que todo tenga un matiz de hielo",
    "enfriar la imagen para que la piel no se vea tan naranja", "le sobra calidez al color",
    "temperatura de color: más fría", "menos dorado, más azul", "con esa luz tan amarilla el salón parece una taberna",
    "cambia la luz cálida por luz blanca", "baña el cuarto en un resplandor azulado",
    "que las lámparas den una luz blanquita y fría", "quiero una iluminación clínica, como de laboratorio",
    "pasa los focos de blanco cálido a blanco frío", "neutraliza el amarillo de la luz del comedor",
    "ojalá la luz del dormitorio fuera más fresca", "que la luz que entra tenga un tono nórdico, frío",
    "ambienta la sala con luz glacial para trabajar"]
  saturate scope=whole: ["sube la saturación", "colores más vivos", "los colores están apagados",
    "que se vea menos descolorida",
    "{raise} {sat}", "puedes {upward} {bit} {sat}", "haz los colores {bit} más {vivid}",
    "prefiero colores menos {pale}", "los colores están demasiado {pale}", "los tonos no son lo bastante {vivid}",
    "aviva los colores", "dale más chispa al color", "que los colores salten a la vista", "satúrala sin miedo",
    "al color le falta vida", "¿me intensificas los colores para Instagram?",
    "parece que la destiñó el sol, recupera el color", "quisiera una paleta más alegre y encendida",
    "potencie el colorido", "color a tope", "qué colores tan mustios", "enciende esos colores"]
  desaturate scope=whole: ["está demasiado saturada", "colores menos chillones", "baja la saturación",
    "apaga un poco los colores",
    "{lower} {sat}", "puedes {downward} {bit} {sat}", "haz los colores {bit} más {pale}",
    "prefiero colores menos {vivid}", "los colores están demasiado {vivid}", "los tonos no son lo bastante {pale}",
    "amortigua los colores", "quítale algo de chispa al color", "que los colores no griten tanto",
    "desatúrala a medias", "al color le sobra fuerza", "¿me suavizas los colores para el catálogo?",
    "tanto colorín cansa la vista", "quisiera una paleta más sobria y discreta", "modere el colorido",
    "color al mínimo, sin llegar al blanco y negro", "qué colores tan estridentes", "destiñe un poco la foto"]
  monochrome scope=whole: ["pásala a blanco y negro", "quítale el color", "convierte la imagen a escala de grises",
    "la quiero en blanco y negro", "en b/n", "déjala solo en grises", "¿me haces una versión monocroma?",
    "que no quede ni gota de color", "saturación a cero", "revélala en blanco y negro", "de color a escala de grises",
    "elimine todo el color, que es para fotocopiar", "prefiero el blanco y negro al color",
    "blanco y negro le daría más dramatismo", "ya no la quiero a color", "solo blancos, negros y grises"]
  desaturate: ["desatura [T {backdrop}]"]
  colourise scope=whole: ["colorea esta foto antigua en blanco y negro", "dale color a {picture}",
    "que ya no esté en blanco y negro", "de escala de grises a color", "a todo color", "sácala del blanco y negro",
    "¿me haces una versión en color?", "devuélvele los colores a este retrato gris", "colorizar la foto del abuelo",
    "revélala en color", "de b/n a color", "póngale colores realistas, que es para mi madre",
    "prefiero el color al blanco y negro", "imagina los colores que tenía esta foto monocroma",
    "ya no la quiero en grises", "que parezca tomada con carrete de color"]
  raise_contrast scope=whole: ["aumenta el contraste", "le falta contraste", "se ve muy plana",
    "contrasta más {picture}",
    "{raise} {con}", "habría que {upward} {bit} {con}", "deja la imagen más {punchy}",
    "que la foto se vea menos {flat}", "la imagen es demasiado {flat}", "le falta contraste", "métele contraste",
    "negros más profundos y blancos más limpios", "separa mejor las luces de las sombras", "acentúa el claroscuro",
    "aplica una curva en S", "¿podría endurecer el contraste?", "está todo en un gris medio sin garra",
    "estira el histograma", "contrástala para que tenga más pegada", "el contraste se quedó corto",
    "quisiera luces y sombras más marcadas", "contraste a tope"]
  lower_contrast scope=whole: ["baja el contraste", "tiene demasiado contraste", "menos contrastada",
    "suaviza la diferencia entre luces y sombras",
    "{lower} {con}", "habría que {downward} {bit} {con}", "deja la imagen más {flat}",
    "que la foto se vea menos {punchy}", "la imagen es demasiado {punchy}", "le sobra contraste", "réstale contraste",
    "negros menos profundos y blancos menos duros", "acerca las luces a las sombras", "suaviza el claroscuro",
    "aplana la curva de tonos", "¿podría ablandar el contraste?", "el salto entre claros y oscuros es brutal",
    "comprime el rango tonal", "descontrástala para que quede mate", "te pasaste con el contraste",
    "quisiera luces y sombras más parejas", "contraste al mínimo"]
  sharpen scope=whole: ["hazla más nítida", "quita el desenfoque", "salió borrosa", "menos borroso",
    "{raise} {acuity}", "{lower} {haze}", "que la foto quede menos {fuzzy}", "afila los detalles",
    "salió movida, ¿tiene arreglo?", "perfila bien los contornos", "pásale una máscara de enfoque",
    "que se distinga cada detalle", "reenfocar la imagen", "le falta definición", "dele nitidez, que la voy a ampliar",
    "está fuera de foco y no debería", "la quiero nítida como el cristal", "¿se puede corregir la trepidación?",
    "se ve blandita, sin detalle"]
  sharpen: ["enfoca mejor [T su <cara>]"]
  blur scope=whole: ["desenfoca {picture}", "reduce la nitidez", "que se vea borrosa",
    "{lower} {acuity}", "{raise} {haze}", "que la foto quede menos {crisp}", "emborrona los detalles", "sácala de foco",
    "desdibuja todos los contornos", "pásale un desenfoque gaussiano", "que no se distinga ningún detalle",
    "difuminar la imagen entera", "le sobra definición", "desenfóquela, que va de fondo de pantalla",
    "está tan nítida que molesta", "la quiero como tras un cristal esmerilado", "¿se puede suavizar el enfoque?",
    "que todo se vea como sin gafas"]
  blur: ["difumina [T {backdrop}]", "quiero [T la <matrícula>] desenfocada"]
  mirror scope=whole: ["voltea {picture} horizontalmente", "efecto espejo", "invierte izquierda y derecha",
    "refléjala en horizontal", "espeja la imagen", "como vista en un espejo",
    "que lo de la izquierda quede a la derecha", "dale la vuelta de lado a lado", "volteo horizontal",
    "¿me la inviertes lateralmente?", "el selfi salió en espejo, corrígelo",
    "refleje la foto para que todo mire al otro lado", "quisiera su imagen especular",
    "intercambia los lados de la foto", "voltéala de derecha a izquierda", "hazle un flip horizontal"]
  upend scope=whole: ["pon {picture} boca abajo", "volteo vertical", "dale la vuelta de arriba abajo",
    "la quiero patas arriba", "ponla de cabeza", "como vista haciendo el pino", "que lo de arriba quede abajo",
    "voltear verticalmente", "invierte arriba y abajo", "¿me la inviertes en vertical?",
    "el escaneo salió cabeza abajo, corrígelo", "voltee la foto para que el suelo quede arriba",
    "quisiera su reflejo vertical", "intercambia la parte superior y la inferior de la foto",
    "voltéala de abajo arriba", "hazle un flip vertical"]
  zoom_in scope=whole: ["acerca la imagen", "haz zoom en [T el <pájaro>]", "recorta más el encuadre",
    "se ve demasiado lejos", "primer plano de [T la <flor>]", "acércate a [T la <fuente>]",
    "cierra el plano sobre [T {thing}]", "que [T {being}] llene el encuadre", "quiero ver [T {thing}] más de cerca",
    "plano detalle [T {ofthing}]", "reencuadre ciñéndose a [T la <mesa>]", "¿puedes hacerle zoom [T al <reloj>]?",
    "recorta la foto alrededor [T {ofthing}]", "arrima la cámara a [T la <tarta>] para apreciar el detalle",
    "amplía la zona [T {ofthing}]", "sobra aire alrededor del motivo", "tira de teleobjetivo"]
  zoom_out scope=whole: ["aleja la cámara", "extiende {picture} más allá de los bordes", "un plano más abierto",
    "menos zoom", "está demasiado cerca", "aléjate unos pasos", "abre el plano", "que quepa más escena en el encuadre",
    "quiero verlo todo desde más lejos", "plano general", "reencuadre dejando más margen", "¿puedes quitarle zoom?",
    "inventa lo que queda fuera del marco", "echa la cámara atrás para apreciar el entorno",
    "amplía el campo de visión", "falta aire alrededor del motivo", "tira de gran angular"]
