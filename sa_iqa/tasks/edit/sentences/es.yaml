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
  masc: ["el <paraguas>", "ese <contenedor> verde", "el <banco> de piedra", "su <abrigo>", "el <ventilador>",
    "este <florero>", "el <tractor>", "el <cubo> de la fregona", "el <aparador>"]
  masc side=left: ["el <poste> de la izquierda", "el <taburete> que hay a la izquierda"]
  masc side=right: ["el <baúl> de la derecha", "el <cactus> del lado derecho"]
  fem: ["la <mochila>", "esa <barca> vieja", "la <mecedora>", "su <gorra>", "la <regadera> de metal", "esta <jarra>",
    "la <camioneta>", "la <tabla de planchar>", "la <vitrina>"]
  fem side=left: ["la <tumbona> de la izquierda", "la <cesta> que asoma por la izquierda"]
  fem side=right: ["la <maleta> de la derecha", "la <estufa> pegada al borde derecho"]
  mascs: ["<vasos>", "<cojines>", "<patos>", "<cuadros>", "<barcos>", "<farolillos>", "<cestos>", "<carteles>"]
  fems: ["<sillas>", "<botellas>", "<gallinas>", "<toallas>", "<bicicletas>", "<macetas>", "<bolsas>", "<calabazas>"]
  tothing: ["al <escritorio>", "a la <bicicleta>", "al <portón>", "a la <cómoda> antigua", "a su <chaqueta>",
    "al <velero>", "a la <barandilla>"]
  shot: ["la toma", "la instantánea", "la captura", "la fotografía", "la copia", "la lámina", "esta panorámica",
    "la diapositiva"]
  frame: ["el fotograma", "el retrato", "el render", "el archivo", "el escaneo", "este disparo", "el original"]
  room: ["el despacho", "la recámara", "el living", "la buhardilla", "el recibidor", "la alcoba", "el estudio",
    "la pieza", "el local", "el cuarto de baño"]
  person: ["mi suegra", "mi jefe", "una clienta", "mi sobrino", "la casera", "mi pareja", "un amigo de la infancia",
    "la editora"]
  purpose: ["el anuncio del piso", "un calendario de pared", "la carta del restaurante", "mi perfil de LinkedIn",
    "la felicitación de Navidad", "el catálogo de otoño", "un trabajo del cole", "la portada del disco"]
  deadline: ["el viernes", "mañana a primera hora", "esta noche", "el puente", "fin de mes", "antes de comer"]
  amount: ["10", "15", "20", "25", "40", "60"]
  preamble: ["es para {purpose}, así que ", "me la ha pedido {person}, de modo que ",
    "se la voy a regalar a {person}. ", "estoy preparando {purpose}: ", "vendo la bici en Wallapop, conque ",
    "vamos a poner el chalé en alquiler este verano y por eso ", "la voy a imprimir en tamaño póster; por lo tanto, ",
    "irá en un marco de madera encima del piano. ", "esta la sacamos en Bariloche en pleno invierno. ",
    "mi hija cumple seis años el sábado - ", "la encontré en una caja de zapatos en casa de mis tíos. ",
    "te cuento: abrimos la panadería en primavera, entonces ", "¡Qué bien quedó la anterior! Ahora ",
    "perfecto, justo lo que buscaba. ", "vas por buen camino; ", "te quedó padrísimo, ya nomás ",
    "quedó bárbaro, che. ", "casi lo tenemos: ", "me encanta cómo salió el azul del mar. ",
    "el vestido rojo te quedó genial. ", "dos cositas: ", "tres cambios rápidos: ", "una sola petición: ",
    "lista de retoques: ", "último ajuste y te dejo en paz: ", "segunda ronda de correcciones - ", "encargo n.º 4: ",
    "notas de la reunión con {person}: ", "no tengo ni idea de Photoshop, así que ",
    "llevo toda la tarde peleándome con el ordenador. ",
    "soy agente inmobiliaria y esta va al escaparate, con lo cual ", "tengo una tienda de velas y jabones; ",
    "como el texto lo pondrá luego la imprenta, ", "el folleto sale en papel mate, de ahí mi consulta: ",
    "ya que va a ser mi fondo de pantalla, ", "dado que la revista cierra {deadline}, ",
    "aprovechando que hoy llueve y tengo tiempo, ", "es el único recuerdo que guardo de aquel viaje. ",
    "mi perro murió el otoño pasado y le tengo mucho cariño a esta foto. ", "la hizo mi cuñado con el celular. ",
    "nos casamos en junio y estamos con las invitaciones, por eso ", "a {person} le va a hacer mucha ilusión: ",
    "para ser sincero, la foto me gusta bastante. ", "no está nada mal, pero ", "en general estoy contenta; aun así, ",
    "puede que sea manía mía, pero ", "lo he hablado con {person} y estamos de acuerdo: ",
    "quiero estamparla en una camiseta blanca, o sea que ", "va en la página doce, junto a la receta del gazpacho. ",
    "es la miniatura de un vídeo sobre huertos urbanos - ",
    "participo en el concurso de carteles de las fiestas, así pues, ", "estamos de reforma y andamos buscando ideas. ",
    "acabamos de mudarnos a un apartamento pequeñito; ", "doy clase en primaria y la usaré en una ficha de lectura. ",
    "mi abuelo ya no lee, pero las fotos le chiflan, así que ", "contexto: es para {purpose}. ",
    "asunto: foto de la graduación. ", "perdona que insista, ", "buenas tardes, le escribo de parte de {person}. ",
    "con el café en la mano y sin prisa: ", "ese día hacía un frío que pelaba, qué recuerdos. ",
    "fue en agosto, con cuarenta grados a la sombra. ", "el archivo es grande, espero que llegue bien. ",
    "la idea es sorprender a {person}, y para eso ", "antes de mandarla al grupo de la familia, ",
    "de cara a la campaña de rebajas de enero, ", "pensando en {purpose}, ",
    "saldrá en una taza con el nombre del equipo; por consiguiente, ", "el logo y el título ya están aprobados. ",
    "colecciono postales de trenes y esta es mi favorita - ", "gracias por la paciencia con lo del sofá. ",
    "el verde siempre fue el color preferido de mi madre, qué cosas. En fin, "]
  afterthought: [", que es para {purpose}", ", porque se la quiero enseñar a {person}", ". Me lo ha encargado {person}",
    " (es para {purpose})", ". La necesito para {deadline}", " (a poder ser, para {deadline})",
    ". Corre bastante prisa", ", sin apuro, cuando tengas un rato", ". ¿Se puede?", ", ¿lo ves factible?",
    ". ¿Tiene remedio?", ". ¿Crees que se podrá arreglar?", ", ¿o es mucho pedir?", " (si no es mucho lío)",
    ", ¿me explico?", ", ¿vale?", ". ¿Me echas una mano con eso?", ", y que quede natural",
    ", pero que no se note el retoque", ". Tiene que resultar creíble", ", con mucho mimo", " (nada de chapuzas)",
    ". Tómate el tiempo que haga falta", ", como lo haría un profesional", ". Lo digo en serio", ", sí o sí",
    ". Es importantísimo", " (esto es lo prioritario)", ". Mil gracias de antemano", ", te lo agradecería en el alma",
    ". Eres un sol", ". Un saludo desde Valparaíso", ", y perdón por la lata", ". Quedo atenta a su respuesta",
    ", ya que la voy a ampliar a tamaño A3", ". Va impresa en lienzo", " (irá en papel brillante)",
    ", pues la imprenta cierra a las dos", ". El texto ya lo escribo yo después",
    " (el titular lo pone la maquetadora)", ", que la quiero llevar en la cartera",
    ". Es para un imán pequeño de nevera", ", para colgarla en el pasillo esta primavera",
    ". La usaremos en la campaña de invierno", " (es un recuerdo del verano pasado)",
    ", que en otoño ponemos la casa en venta", ". Ya tengo comprado un marco dorado",
    ", porque irá en el álbum de tapas azules", " (mi impresora a color ya funciona)",
    ". Es para las bodas de plata de mis padres", ", a ver si así vendo el coche de una vez",
    ". Mi gato te lo agradecerá", " - es una sorpresa de cumpleaños", " - yo lo intenté y no hubo manera",
    "; con el móvil no sé hacerlo", ", que mañana hay una reunión grande en la oficina",
    ". Luego la subo al blog de cocina", " (cosas de {person}, ya sabes)", ", así la mando junto con las flores",
    ". Con eso ya estaría", ", más que nada por curiosidad", ". Si sale bien, te invito a un café"]
  proviso: ["sin mover [T {thing}]", "sin llegar a tocar [T {thing}]", "sin quitar [T {thing}]",
    "sin recortar [T {thing}]", "sin que se pierda [T {masc}]", "de modo que [T {fem}] siga en su sitio",
    "manteniendo [T {thing}] tal como está", "procurando no tapar [T {thing}]", "sin alterar la forma [T {ofthing}]"]
  proviso scope=whole: ["sin mover los muebles", "sin reorganizar la habitación", "sin añadir ni quitar nada",
    "sin tocar la distribución", "sin que cambie la disposición del mobiliario", "dejando cada mueble en su lugar",
    "de forma que la distribución siga igual", "conservando el mobiliario y la decoración",
    "con los muebles tal y como están", "sin cambiar nada de sitio", "sin sustituir ningún mueble",
    "sin recortar el encuadre", "mientras todo lo demás se queda igual", "sin perder ningún otro objeto",
    "siempre que no se altere la composición", "sin que la foto quede {comparative}", "sin hacerla {comparative}",
    "sin cambiar {aspect}", "conservando {aspect}", "sin {upward} {the_raised}", "sin añadir lámparas",
    "con {same_aspect} de antes"]
  proviso scope=background: ["sin retocar [T el <fondo>]", "dejando intacto [T el <fondo>]"]
  proviso_after: [" ", ", "]
  proviso_before: [", "]
  comparative action=brighten: ["más clara", "más {bright}", "menos {dark}"]
  comparative action=darken: ["más oscura", "más {dark}", "menos {bright}"]
  comparative action=warm: ["más cálida", "más {warmish}", "menos {coolish}"]
  comparative action=cool: ["más fría", "más {coolish}", "menos {warmish}"]
  comparative action=saturate: ["más saturada", "más colorida", "menos descolorida"]
  comparative action=desaturate: ["menos saturada", "más desaturada", "menos colorida"]
  comparative action=raise_contrast: ["más contrastada", "más {punchy}", "menos {flat}"]
  comparative action=lower_contrast: ["menos contrastada", "más {flat}"]
  comparative action=sharpen: ["más nítida", "más {crisp}", "menos {fuzzy}"]
  comparative action=blur: ["más borrosa", "más {fuzzy}", "menos {crisp}"]
  excess action=brighten: ["oscura", "{dark}", "subexpuesta"]
  excess action=darken: ["clara", "brillante", "sobreexpuesta"]
  excess action=warm: ["fría", "{coolish}"]
  excess action=cool: ["cálida", "amarilla", "{warmish}"]
  excess action=saturate: ["descolorida", "desvaída"]
  excess action=desaturate: ["saturada", "chillona"]
  excess action=raise_contrast: ["plana", "{flat}"]
  excess action=lower_contrast: ["contrastada", "{punchy}"]
  excess action=sharpen: ["borrosa", "{fuzzy}"]
  raised action=brighten: ["brillo", "luz", "exposición", "luminosidad"]
  raised action=warm: ["calidez", "calidez de tono"]
  raised action=saturate: ["saturación", "color", "intensidad de color"]
  raised action=raise_contrast: ["contraste", "contraste tonal"]
  raised action=sharpen: ["nitidez", "definición"]
  raised action=blur: ["desenfoque", "difuminado"]
  raised action=cool: ["frialdad", "tono azulado"]
  lowered action=darken: ["brillo", "luz", "exposición", "luminosidad"]
  lowered action=cool: ["calidez", "calidez de tono"]
  lowered action=desaturate: ["saturación", "color", "intensidad de color"]
  lowered action=lower_contrast: ["contraste", "contraste tonal"]
  lowered action=blur: ["nitidez", "definición"]
  lowered action=sharpen: ["desenfoque", "difuminado"]
  lowered action=warm: ["frialdad", "tono azulado"]
  the_raised action=brighten: ["{lum}", "el brillo"]
  the_raised action=warm: ["la calidez", "los tonos cálidos"]
  the_raised action=saturate: ["{sat}", "la saturación"]
  the_raised action=raise_contrast: ["{con}", "el contraste"]
  the_raised action=sharpen: ["{acuity}", "la nitidez"]
  the_raised action=blur: ["{haze}", "el desenfoque"]
  the_raised action=cool: ["los tonos fríos", "la frialdad de la luz"]
  the_lowered action=darken: ["{lum}", "el brillo"]
  the_lowered action=cool: ["la calidez", "los tonos cálidos"]
  the_lowered action=desaturate: ["{sat}", "la saturación"]
  the_lowered action=lower_contrast: ["{con}", "el contraste"]
  the_lowered action=blur: ["{acuity}", "la nitidez"]
  the_lowered action=sharpen: ["{haze}", "el desenfoque"]
  the_lowered action=warm: ["los tonos fríos", "la frialdad de la luz"]
  aspect action=keep: ["{lum}", "{sat}", "{con}", "{acuity}", "el balance de blancos", "los colores",
    "la temperatura de color", "la iluminación", "las sombras", "la paleta"]
  same_aspect action=keep: ["la misma exposición", "los mismos colores", "el mismo contraste",
    "el mismo balance de blancos", "la misma nitidez", "la misma saturación", "la misma luz"]
  together scope=whole: ["haz {shot} {comparative}| y |{comparative}", "{comparative}| y |{bit} {comparative}",
    "la quiero {comparative}|, |{comparative}| y |{comparative}",
    "que la foto quede {comparative}| pero |{comparative}",
    "¿puedes dejar la habitación {comparative}| y a la vez |{comparative}?",
    "no solo {comparative}|, sino también |{comparative}", "{shot} está demasiado {excess}| y |demasiado {excess}",
    "muy {excess}|, |muy {excess}", "la imagen salió {excess}| y |{excess}, arréglala",
    "{raise} {the_raised}| y |{the_raised}", "{lower} {bit} {the_lowered}| y |{the_lowered}",
    "{upward} {raised}|, |{raised}| y |{raised}", "menos {lowered}| y |menos {lowered}",
    "más {raised}|, |menos {lowered}", "a {shot} le falta {raised}| y |{raised}",
    "ponla {comparative}| y con |más {raised}", "{same_aspect}|, solo que |{comparative}",
    "{comparative}|, pero |con {same_aspect}"]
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
    "dibújame [N {new}] [P {place}], que se ve muy vacío", "instalar [N un <toldo>] [P {place}]",
    "encájale [N {new}] [P {place}]", "plántame [N {new}] [P {place}]",
    "cuela [N {new}] [P {place}] como quien no quiere la cosa", "enchúfale [N {new}] a {shot}",
    "clava [N {new}] [P {place}]", "monta en una capa nueva [N {new}] [P {place}]",
    "integrar por fotomontaje [N {new}]", "sácate de la manga [N {new}] [P {place}]",
    "hazle un huequito a [N {new}] [P {place}]", "ubicá [N {new}] [P {place}]", "acomódame [N {new}] [P {place}]",
    "remata la composición con [N {new}]", "se agradecería [N {new}] [P {place}]", "equipa {room} con [N {new}]",
    "se me antoja [N {new}] [P {place}]", "cálzale [N {garment}] [T al <muñeco de nieve>]",
    "¿ves [P la repisa]? Deja sobre ella [N {new}]", "[P el balcón] está desangelado, dótalo de [N {new}]",
    "[P {place}] queda sitio; aprovéchalo para [N {new}]", "mira [P {place}]: ahí mismo sitúa [N {new}]",
    "[P esa pared] está desnuda, vístela con [N un <tapiz>]", "fíjate en [T {being}] y encasquétale [N {garment}]",
    "[T el <niño>] va sin nada en la cabeza, regálale [N un <gorro>]",
    "[P el césped] se ve soso, anímalo con [N {new}]", "[P {place}] no hay nada, y mi mujer quiere allí [N {new}]",
    "me gusta [P la terraza], pero complétala con [N {new}]",
    "a [T la <novia>] le falta algo: adórnala con [N una <diadema>]"]
  add count=1: ["pon [N otro <taburete>] [P {place}]", "añade [N una <vela>] más",
    "ya hay tres, pero cabe [N otra <maceta>]", "que haya [N un <pato>] más de los que hay",
    "veo cuatro [N {fems}]; que sean cinco", "de esos [N {mascs}] tráeme uno más",
    "me encantan las [N {fems}], súmales otra", "[N un <plato>] extra [P {place}]"]
  add count=2: ["agrégale [N dos <sillas>] más", "tenemos tres [N {mascs}] y hacen falta otros dos"]
  add count=3: ["arrímale [N tres {fems}] más"]
  add count=many: ["siembra [N {fems}] [P por todas partes]"]
  add side=left: ["[P el lado izquierdo] está pelado, rellénalo con [N {new}]"]
  add side=right: ["[P la esquina derecha] está libre; ocúpala con [N {new}]"]
  remove: ["quita [T {thing}]", "elimina [T {thing}] de {picture}", "borrar [T {thing}]", "no quiero ver [T {thing}]",
    "[T {thing}] sobra", "fuera [T {thing}]", "haz desaparecer [T {thing}]", "¿podrías sacar [T {thing}]?",
    "muéstrame {picture} sin [T {thing}]", "deshazte [T {ofthing}]", "q no salga [T {thing}]",
    "[T {thing}] no debería estar ahí", "retira [T la <botella>] [P de la mesa]", "kita [T el <texto>]",
    "que se elimine [T la <luz> del techo]", "llévate [T {thing}] de ahí", "suprima [T {thing}]",
    "me estorba [T {thing}]", "bórrame [T {thing}], que distrae mucho", "que no quede ni rastro [T {ofthing}]",
    "[T {thing}] no pinta nada aquí", "¿te puedes cargar [T {thing}]?", "prescindamos [T {ofthing}]",
    "sacá [T {thing}] para despejar el espacio", "ojalá no estuviera [T {thing}]", "vuela [T {thing}] de {shot}",
    "fulmina [T {thing}]", "bota [T {thing}]", "cepíllate [T {thing}]",
    "tapa [T {thing}] con el tampón de clonar hasta que no se vea",
    "pásale el pincel corrector [T {tothing}] y que desaparezca", "manda [T {thing}] a paseo", "adiós [T {tothing}]",
    "que se esfume [T {masc}]", "remover [T {thing}] de {shot}", "haz como si [T {fem}] nunca hubiera existido",
    "líbrame [T {ofthing}]", "desaloja [T {thing}]", "borra del mapa [T {thing}]",
    "dale puerta [T al <intruso> del fondo]", "¿ves [T {masc}]? Bórralo", "[T {fem}] afea el conjunto, así que sácala",
    "se coló [T {masc}]; hazlo desaparecer", "localiza [T {fem}] y suprímela",
    "mi hermana odia [T {masc}], quítaselo de la foto", "olvidé apartar [T {fem}]. Elimínala tú",
    "lo que me chirría es [T {masc}]: descártalo", "ahí está [T {fem}] y no la quiero",
    "selecciona [T {masc}] y mándalo a la basura"]
  remove count=many: ["quita [T las <pegatinas>], todas", "que no quede [T ni un solo <coche>]",
    "borra [T todas y cada una de las <manchas>]", "hay [T <moscas>] por todos lados, elimínalas todas",
    "arrasa con [T todos los {mascs}]", "barre [T hasta la última <colilla>]",
    "hay [T {fems}] a montones; no dejes ni una", "[T los {mascs}] molestan, fuera con todos ellos"]
  remove count=2: ["sobran [T dos {fems}], retíralas"]
  remove count=3: ["extirpa [T los tres {mascs}]"]
  remove side=left: ["de las dos [T {fems}], desecha la de la izquierda"]
  remove side=right: ["hay dos [T {mascs}]; omite el de la derecha"]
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
    "sustituya [T {thing}] por [N {other}] para modernizar el ambiente", "[T {thing}], cámbialo por [N {other}]",
    "permuta [T {thing}] por [N {other}]", "canjea [T {thing}] por [N {other}]",
    "dale el cambiazo [T {tothing}] por [N {other}]", "jubila [T {thing}] y ficha [N {other}]",
    "que [N {other}] releve [T {tothing}]", "trueca [T {thing}] por [N {other}]", "suple [T {thing}] con [N {other}]",
    "haz [T {ofthing}] [N {other}]", "que [T {masc}] ceda su puesto a [N un <oso>]",
    "reconvierte [T {thing}] en [N {other}]", "que [T {being}] mute en [N {other}]",
    "ojalá [T {fem}] fuese [N {other}]", "nada [T {ofthing}]: ahí va mejor [N {other}]",
    "relleno generativo sobre [T {thing}] para que sea [N {other}]", "recambio [T {ofthing}] por [N {other}]",
    "recorta [T {backdrop}] y móntale en su sitio [N {scenery}]", "chau [T {masc}], hola [N {other}]",
    "a cambio [T {ofthing}] dame [N {other}]", "¿ves [T {fem}]? Conviértela en [N {other}]",
    "[T {masc}] ya cansa; sustitúyelo por [N {other}]", "agarra [T {fem}] y vuélvela [N {other}]",
    "mi socio no soporta [T {masc}], cámbiaselo por [N {other}]", "ahora sale [T {fem}], pero debería ser [N {other}]",
    "busca [T {masc}] y haz de él [N {other}]", "[T {fem}] no encaja. En su lugar imagino [N {other}]",
    "me equivoqué con [T {masc}]: tenía que ser [N {other}]", "enmascara [T {fem}] y regenérala como [N {other}]"]
  replace count=many: ["que [T cada una de las {fems}] pase a ser [N {other}]",
    "[T los {mascs}] no van; reemplázalos todos por [N <bonsáis>]"]
  replace count=2: ["están [T los dos {mascs}], ¿no? Transfórmalos en [N <pingüinos>]"]
  replace count=4: ["intercambia [T las cuatro {fems}] por [N <barriles>]"]
  replace side=left: ["de los dos [T {mascs}], el izquierdo que se vuelva [N {other}]"]
  replace side=right: ["hay varias [T {fems}]; cambia la de la derecha por [N {other}]"]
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
    "pintá [T {thing}] de [N {colour}], así resalta", "esmalta [T {thing}] en [N {colour}]",
    "tinta [T {thing}] de [N {colour}]", "dale un brochazo de [N {colour}] [T {tothing}]",
    "vira [T {thing}] a [N {colour}]", "con tono/saturación lleva [T {thing}] a [N {colour}]",
    "rocía [T {thing}] con espray [N {colour}]", "reviste [T {thing}] de [N {material}]",
    "tunéame [T {thing}] en [N {colour}]", "recolorear [T {thing}]: [N {colour}]",
    "[T {tothing}] le sentaría de maravilla el [N {colour}]", "sueño con [T {thing}] en [N {material}]",
    "retexturiza [T {thing}] en [N {material}]", "que [T {masc}] luzca de color [N {colour}]",
    "sácame una variante [T {ofthing}] en [N {colour}]", "apuesta por el [N {colour}] para [T {thing}]",
    "encala [T la <tapia>] de [N blanco]", "chapa [T {thing}] en [N oro]", "¿ves [T {masc}]? Píntalo de [N {colour}]",
    "[T {fem}] me gusta, pero la prefiero en [N {colour}]", "aísla [T {masc}] y asígnale el color [N {colour}]",
    "[T {fem}] es marrón; déjala de color [N {colour}]", "mi hijo eligió [T {masc}], pero lo quiere [N {colour}]",
    "[T {masc}] parece de plástico. Hazlo de [N {material}]", "toma [T {fem}] y báñala en pintura [N {colour}]",
    "en cuanto [T {tothing}], su color tiene que ser [N {colour}]", "ahí tienes [T {fem}]: rehazla en [N {material}]",
    "[T {masc}] desentona, tíñemelo de [N {colour}]"]
  recolour count=many: ["uniforma [T todas las {fems}] en [N {colour}]",
    "[T los {mascs}] son cada uno de un color; ponlos todos en [N {colour}]"]
  recolour count=2: ["mira [T las dos {fems}]: las quiero de [N {material}]"]
  recolour count=3: ["barniza [T los tres {mascs}] en [N caoba]"]
  recolour side=left: ["de las dos [T {fems}], la de la izquierda va en [N {colour}]"]
  recolour side=right: ["hay dos [T {mascs}]; al de la derecha dale color [N {colour}]"]
  alter: ["haz que [T {being}] [N sonría]", "que [T {being}] [N se siente]", "[N abre] [T la <puerta>]",
    "haz [T {thing}] [N más grande]", "mueve [T {thing}] [N hacia la pared]", "[T {being}] debería [N estar durmiendo]",
    "¿puede [T {being}] [N mirar a la cámara]?", "[N achica] [T {thing}]", "quiero ver [T al <niño>] [N saltando]",
    "[N cierra] [T su <boca>]", "pon [T la <botella>] [N boca abajo]", "[T {being}] [N con cara de enfado]",
    "[N endereza] [T {thing}]", "[N estira] [T {masc}] [N a lo alto]", "que [T {being}] [N guiñe un ojo]",
    "[N rejuvenece] [T al <señor>]", "corre [T {thing}] [N un metro hacia atrás]",
    "[T {fem}] está de pie; ponla [N tumbada]", "[N derrite] [T el <helado>]",
    "ojalá [T {being}] [N saludara con la mano]", "deja [T {masc}] [N hecho pedazos]"]
  write: ["escribe \"[Q {text}]\" en [T {sign}]", "que [T {sign}] diga «[Q {text}]»",
    "cambia el texto de [T la <pancarta>] a \"[Q {text}]\"", "en [T {sign}] debe poner [Q {text}]",
    "añade el texto '[Q {text}]' [P {place}]", "sustituye \"cerrado\" por \"[Q {text}]\"",
    "pon la frase “[Q {text}]” [P arriba]"]
  restyle scope=whole: ["convierte {picture} en [N {style}]", "hazlo estilo [N {style}]", "que sea [N de noche]",
    "[N sepia]", "¿cómo sería {picture} en [N invierno]?", "haz que [N llueva]",
    "redibújala como si fuera [N un Van Gogh]", "reinterpreta {shot} como [N {style}]", "dale un aire [N ciberpunk]",
    "que parezca [N un grabado del siglo XIX]", "ambiéntala [N en plena primavera]",
    "versiona {frame} en plan [N {style}]", "que todo esté hecho de [N plastilina]",
    "estética [N de película de los ochenta]", "traslada la escena a [N un día de niebla]"]
  describe scope=whole: ["una foto de un perro sentado", "dos gatos dormidos en un sofá", "un anciano riéndose",
    "una cocina moderna con isla de mármol", "mujer con paraguas rojo cruzando la calle", "un pájaro que abre las alas",
    "un velero navega frente a la costa"]
  keep: ["no toques [T {thing}]", "no quites [T {thing}]", "dejando [T {thing}] donde está",
    "[T {being}] se queda igual", "conserva la iluminación", "sin modificar [T {thing}]", "respeta [T {thing}]",
    "[T {thing}] ni tocarlo", "cuidado con no estropear [T {thing}]", "sin que afecte a [T la <cara>]",
    "deje [T {thing}] tal cual", "no hace falta cambiar [T {thing}]", "[T {masc}] es intocable",
    "ni se te ocurra meterle mano [T {tothing}]", "deja en paz [T {thing}]", "[T {fem}] que siga como estaba",
    "protege [T {thing}] con una máscara"]
  keep scope=whole: ["deja el resto como está", "sin cambiar nada más", "todo lo demás igual", "que lo demás no cambie",
    "lo demás me gusta así", "respetando la distribución de los muebles", "y pare usted de contar, ningún otro cambio",
    "de lo demás, ni un píxel", "el resto, calcado al original", "fuera de eso no le muevas nada",
    "no cambies {aspect}", "no toques {aspect}", "mantén {aspect}", "no la hagas {comparative}",
    "que la imagen no quede {comparative}", "no bajes {the_lowered}", "no añadas lámparas", "nada de luces nuevas",
    "deja {same_aspect}"]
  keep scope=background: ["mantén [T el <fondo>]", "mismo [T <fondo>]", "con [T el <fondo>] no te metas",
    "[T el <decorado> de atrás] ni lo roces", "que [T el <fondo>] quede intacto"]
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
    "con tan poca luz aquí no se puede ni leer", "baña de claridad todo el espacio", "no la dejes tan en tinieblas",
    "dale +1 EV a {shot}", "exposición +0,7", "brillo +{amount}", "abre dos diafragmas",
    "abre las sombras y sube los medios", "tira de la curva hacia arriba", "corre el histograma hacia las luces",
    "clarea {frame}", "ilumínala", "aclarar", "llévala a clave alta", "{shot} salió empastada de tan oscura",
    "{room} está como boca de lobo", "prende más luces en {room}", "no se ve un pimiento, dale luz",
    "me quedé corto de exposición; compénsalo", "{frame} vino muy oscuro. Levántalo", "hágase la luz",
    "que {room} rebose de luz", "espanta la oscuridad y que se vea todo", "desliza el brillo hacia el más",
    "alumbra {room}", "aclara {room}", "aclarece {shot}", "intensifica la iluminación", "aviva las luces",
    "refuerza la luz de {shot}", "acrecienta {lum}", "disminuye la penumbra"]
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
    "ambiente íntimo, casi a oscuras", "dale -1 EV a {shot}", "exposición -0,7", "brillo -{amount}",
    "cierra dos diafragmas", "hunde las altas luces y baja los medios", "tira de la curva hacia abajo",
    "corre el histograma hacia las sombras", "subexpón {frame}", "oscurécela", "oscurecer", "llévala a clave baja",
    "{shot} salió reventada de luz", "{room} tiene más luz que una feria", "amortigua las luces en {room}",
    "me deja ciego, córtale luz", "me pasé de exposición; compénsalo", "{frame} vino muy claro. Densifícalo",
    "entenebrece el conjunto", "que {room} quede entre sombras", "mata la luz y que apenas se vea",
    "desliza el brillo hacia el menos", "ensombrece {room}", "oscurece {room}", "obscurece {shot}",
    "atenúa la iluminación", "amortece las luces", "debilita la luz de {shot}", "aminora {lum}",
    "acrecienta la penumbra"]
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
    "que la luz que entra tenga el tono de la hora dorada", "ambienta la sala con luz ambarina para la cena",
    "temperatura +{amount} hacia el amarillo", "caldea {shot}", "caliéntala", "entibiar", "calidez +{amount}",
    "pon un filtro cálido 85 sobre {frame}", "gelatina CTO a toda la luz",
    "en curvas, baja el canal azul y sube el rojo", "mueve el deslizador de temperatura al lado cálido",
    "etalonaje tirando a caramelo", "dora {shot}", "{frame} tiene un velo azul; compénsalo",
    "{room} parece un iglú con esa luz, hazla acogedora", "luz color melocotón en {room}", "los blancos azulean",
    "altas luces y sombras hacia el ámbar", "sácale el frío a {shot}",
    "adiós a los tonos fríos, bienvenidos los tostados", "que {room} tenga luz de brasas",
    "el balance quedó frío. Llévalo al otro lado", "calienta la luz", "entibia la iluminación", "caldea los tonos",
    "dora la luz en {room}", "anaranja un poco la iluminación", "acentúa los tonos cálidos",
    "atenúa la frialdad de la luz", "aminora el azul de la luz"]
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
    "ambienta la sala con luz glacial para trabajar", "temperatura -{amount} hacia el azul", "azula un poco {shot}",
    "enfríala", "enfriar", "calidez -{amount}", "pon un filtro frío 80 sobre {frame}", "gelatina CTB a toda la luz",
    "en curvas, sube el canal azul y baja el rojo", "mueve el deslizador de temperatura al lado frío",
    "etalonaje tirando a azul acero", "hiela los tonos de {shot}", "{frame} tiene un velo naranja; compénsalo",
    "{room} parece un horno con esa luz naranja, refréscala", "luz blanca azulada en {room}", "los blancos amarillean",
    "altas luces y sombras hacia el cian", "sácale lo amarillo a {shot}",
    "adiós a los tonos tostados, bienvenidos los fríos", "que {room} tenga luz de glaciar",
    "el balance quedó cálido. Llévalo al otro lado", "enfría la luz", "refresca el tono de la iluminación",
    "hiela los tonos", "azula la luz en {room}", "azulea un poco la iluminación", "acentúa los tonos fríos",
    "atenúa la calidez de la luz", "aminora el amarillo de la luz"]
  saturate scope=whole: ["sube la saturación", "colores más vivos", "los colores están apagados",
    "que se vea menos descolorida",
    "{raise} {sat}", "puedes {upward} {bit} {sat}", "haz los colores {bit} más {vivid}",
    "prefiero colores menos {pale}", "los colores están demasiado {pale}", "los tonos no son lo bastante {vivid}",
    "aviva los colores", "dale más chispa al color", "que los colores salten a la vista", "satúrala sin miedo",
    "al color le falta vida", "¿me intensificas los colores para Instagram?",
    "parece que la destiñó el sol, recupera el color", "quisiera una paleta más alegre y encendida",
    "potencie el colorido", "color a tope", "qué colores tan mustios", "enciende esos colores", "saturación +{amount}",
    "vibrancia para arriba", "saturar", "más croma en {shot}", "inyecta más color en {frame}, que lo tiene flojito",
    "que los colores revienten", "reanima la paleta", "{shot} tiene los colores lavados; reavívalos",
    "empuja el deslizador de saturación", "colores con más punch", "carga las tintas de color",
    "los colores están dormidos. Despiértalos", "vitamina esos tonos", "que {room} se vea de colores más rabiosos",
    "satura {shot}", "vivifica los colores", "acrecienta {sat}", "realza el colorido", "resaturar los tonos"]
  desaturate scope=whole: ["está demasiado saturada", "colores menos chillones", "baja la saturación",
    "apaga un poco los colores",
    "{lower} {sat}", "puedes {downward} {bit} {sat}", "haz los colores {bit} más {pale}",
    "prefiero colores menos {vivid}", "los colores están demasiado {vivid}", "los tonos no son lo bastante {pale}",
    "amortigua los colores", "quítale algo de chispa al color", "que los colores no griten tanto",
    "desatúrala a medias", "al color le sobra fuerza", "¿me suavizas los colores para el catálogo?",
    "tanto colorín cansa la vista", "quisiera una paleta más sobria y discreta", "modere el colorido",
    "poco color", "qué colores tan estridentes", "destiñe un poco la foto",
    "saturación -{amount}", "vibrancia para abajo", "desaturar un poco", "menos croma en {shot}",
    "rebaja un punto el color en {frame}", "que los colores susurren", "serena la paleta",
    "{shot} tiene los colores disparados; contenlos", "recoge el deslizador de saturación", "colores con menos punch",
    "diluye un tanto los colores", "los colores están desbocados. Frénalos", "agrisa ligeramente esos tonos",
    "que {room} se vea de colores más mortecinos", "desatura un poco {shot}", "empalidece los colores", "aminora {sat}",
    "atenúa el colorido", "deslavar un poco los tonos"]
  monochrome scope=whole: ["pásala a blanco y negro", "quítale el color", "convierte la imagen a escala de grises",
    "la quiero en blanco y negro", "en b/n", "déjala solo en grises", "¿me haces una versión monocroma?",
    "que no quede ni gota de color", "saturación a cero", "revélala en blanco y negro", "de color a escala de grises",
    "elimine todo el color, que es para fotocopiar", "prefiero el blanco y negro al color",
    "blanco y negro le daría más dramatismo", "ya no la quiero a color", "solo blancos, negros y grises", "ByN",
    "monocromatiza {shot}", "saturación -100", "desatura {frame} por completo", "mezclador de canales en monocromo",
    "modo de imagen: escala de grises", "chau color, todo gris", "{shot} está en color; déjala sin ninguno",
    "decolórala del todo", "cero color", "quédate con la luminancia y tira el color", "que {frame} sea acromático",
    "el color distrae. Bórralo entero", "pasa {shot} a puros grises", "monocromatízala", "acromatiza {frame}",
    "descolora {shot} por completo", "suprime todo el color", "desatúrala del todo"]
  desaturate: ["desatura [T {backdrop}]"]
  colourise scope=whole: ["colorea esta foto antigua en blanco y negro", "dale color a {picture}",
    "que ya no esté en blanco y negro", "de escala de grises a color", "a todo color", "sácala del blanco y negro",
    "¿me haces una versión en color?", "devuélvele los colores a este retrato gris", "colorizar la foto del abuelo",
    "revélala en color", "de b/n a color", "póngale colores realistas, que es para mi madre",
    "prefiero el color al blanco y negro", "imagina los colores que tenía esta foto monocroma",
    "ya no la quiero en grises", "que parezca tomada con carrete de color", "colorízala", "coloriza {frame}",
    "coloreado digital de {shot}", "restaura {frame} a color, que está en grises", "de ByN a tecnicolor",
    "modo de imagen: de grises a color real", "chau grises, todo a color", "{shot} está en blanco y negro; coloréala",
    "píntala con sus colores de verdad", "invéntale el color que nunca tuvo", "resucita en color esta placa de 1920",
    "que {frame} deje de ser monocromo", "solo existe en grises. Dale color", "pasa {shot} a colores naturales",
    "coloréala", "colorea {frame}, que es en blanco y negro", "colorícela",
    "restitúyele el color a esta foto en grises", "colorear este blanco y negro"]
  raise_contrast scope=whole: ["aumenta el contraste", "le falta contraste", "se ve muy plana",
    "contrasta más {picture}",
    "{raise} {con}", "habría que {upward} {bit} {con}", "deja la imagen más {punchy}",
    "que la foto se vea menos {flat}", "la imagen es demasiado {flat}", "métele contraste",
    "negros más profundos y blancos más limpios", "separa mejor las luces de las sombras", "acentúa el claroscuro",
    "aplica una curva en S", "¿podría endurecer el contraste?", "está todo en un gris medio sin garra",
    "estira el histograma", "contrástala para que tenga más pegada", "el contraste se quedó corto",
    "quisiera luces y sombras más marcadas", "contraste a tope", "contraste +{amount}", "contrastar",
    "aprieta los niveles por los dos extremos para ganar contraste", "hunde las sombras y dispara las luces",
    "empina la curva", "más distancia entre blancos y negros", "{shot} está lechosa; dale contraste",
    "negros abajo, blancos arriba", "revela {frame} con gradación dura", "expande el rango tonal",
    "que el contraste muerda", "polariza claros y oscuros", "el contraste anda flojo. Refuérzalo",
    "{frame} no tiene ni negros ni blancos, puro gris", "acrecienta {con}", "intensifica {con}", "recalca {con}",
    "contrasta {frame}", "agranda la diferencia entre claros y oscuros"]
  lower_contrast scope=whole: ["baja el contraste", "tiene demasiado contraste", "menos contrastada",
    "suaviza la diferencia entre luces y sombras",
    "{lower} {con}", "habría que {downward} {bit} {con}", "deja la imagen más {flat}",
    "que la foto se vea menos {punchy}", "la imagen es demasiado {punchy}", "le sobra contraste", "réstale contraste",
    "negros menos profundos y blancos menos duros", "acerca las luces a las sombras", "suaviza el claroscuro",
    "aplana la curva de tonos", "¿podría ablandar el contraste?", "el salto entre claros y oscuros es brutal",
    "comprime el rango tonal", "descontrástala para que quede mate", "te pasaste con el contraste",
    "quisiera luces y sombras más parejas", "contraste al mínimo", "contraste -{amount}", "descontrastar",
    "recorta los niveles de salida para perder contraste", "levanta las sombras y frena las luces", "tumba la curva",
    "menos distancia entre blancos y negros", "{shot} está durísima; aflójale el contraste",
    "negros arriba, blancos abajo", "revela {frame} con gradación suave", "achata el rango tonal",
    "que el contraste no muerda", "empareja claros y oscuros", "el contraste anda disparado. Modéralo",
    "{frame} es puro negro y blanco quemado, sin medios tonos", "aminora {con}", "mitiga {con}", "atenúa {con}",
    "descontrasta {frame}", "achica la diferencia entre claros y oscuros"]
  sharpen scope=whole: ["hazla más nítida", "quita el desenfoque", "salió borrosa", "menos borroso",
    "{raise} {acuity}", "{lower} {haze}", "que la foto quede menos {fuzzy}", "afila los detalles",
    "salió movida, ¿tiene arreglo?", "perfila bien los contornos", "pásale una máscara de enfoque",
    "que se distinga cada detalle", "reenfocar la imagen", "le falta definición", "dele nitidez, que la voy a ampliar",
    "está fuera de foco y no debería", "la quiero nítida como el cristal", "¿se puede corregir la trepidación?",
    "se ve blandita, sin detalle", "nitidez +{amount}", "enfócala", "enfocar", "aplica un paso alto para afilar {shot}",
    "enfoque suavizado, cantidad 120 %", "aguza los bordes", "desemborrona {frame}", "{shot} salió blanda; defínela",
    "que corte de lo nítida", "clava el foco", "rescata el detalle fino", "me tembló el pulso. Quítale lo movido",
    "más acutancia", "que se puedan contar las pestañas", "reenfoca {shot}", "afina los contornos",
    "acrecienta {acuity}", "mitiga {haze}", "desemborrónala"]
  sharpen: ["enfoca mejor [T su <cara>]"]
  blur scope=whole: ["desenfoca {picture}", "reduce la nitidez", "que se vea borrosa",
    "{lower} {acuity}", "{raise} {haze}", "que la foto quede menos {crisp}", "emborrona los detalles", "sácala de foco",
    "desdibuja todos los contornos", "pásale un desenfoque gaussiano", "que no se distinga ningún detalle",
    "difuminar la imagen entera", "le sobra definición", "desenfóquela, que va de fondo de pantalla",
    "está tan nítida que molesta", "la quiero como tras un cristal esmerilado", "¿se puede suavizar el enfoque?",
    "que todo se vea como sin gafas", "nitidez -{amount}", "difumínala", "desenfocar",
    "aplica un desenfoque de lente a {shot}", "gaussiano, radio {amount} px", "derrite los bordes en un borrón",
    "esfuma los contornos de {shot}", "{shot} salió muy definida; emborrónala", "que quede hecha una mancha borrosa",
    "pierde el foco adrede", "ahoga el detalle fino", "se reconoce todo. Ponlo borroso", "mete blur",
    "como con vaselina en el objetivo", "desenfoca {shot}", "difumina los contornos", "aminora {acuity}",
    "intensifica {haze}", "emborrónala"]
  blur: ["difumina [T {backdrop}]", "quiero [T la <matrícula>] desenfocada"]
  mirror scope=whole: ["voltea {picture} horizontalmente", "efecto espejo", "invierte izquierda y derecha",
    "refléjala en horizontal", "espeja la imagen", "como vista en un espejo",
    "que lo de la izquierda quede a la derecha", "dale la vuelta de lado a lado", "volteo horizontal",
    "¿me la inviertes lateralmente?", "el selfi salió en espejo, corrígelo",
    "refleje la foto para que todo mire al otro lado", "quisiera su imagen especular",
    "intercambia los lados de la foto", "voltéala de derecha a izquierda", "hazle un flip horizontal", "espejéala",
    "espejar", "voltear lienzo horizontal", "escala horizontal -100 %", "flipea {shot} de lado a lado",
    "refleja {frame} sobre el eje vertical", "la derecha a la izquierda y viceversa",
    "{shot} está invertida de lado; espéjala", "inversión lateral de {shot}",
    "como en el retrovisor, con los lados cambiados", "ponla en modo espejo",
    "que toda la escena corra de derecha a izquierda, reflejada", "toma {frame} y refléjalo de izquierda a derecha",
    "simetría horizontal, izquierda por derecha"]
  upend scope=whole: ["pon {picture} boca abajo", "volteo vertical", "dale la vuelta de arriba abajo",
    "la quiero patas arriba", "ponla de cabeza", "como vista haciendo el pino", "que lo de arriba quede abajo",
    "voltear verticalmente", "invierte arriba y abajo", "¿me la inviertes en vertical?",
    "el escaneo salió cabeza abajo, corrígelo", "voltee la foto para que el suelo quede arriba",
    "quisiera su reflejo vertical", "intercambia la parte superior y la inferior de la foto",
    "voltéala de abajo arriba", "hazle un flip vertical", "ponla del revés, con lo de abajo arriba",
    "invertir en vertical", "voltear lienzo vertical", "escala vertical -100 %", "flipea {shot} de arriba abajo",
    "refleja {frame} sobre el eje horizontal", "lo de abajo arriba y viceversa",
    "{shot} está de cabeza; voltéala en vertical", "inversión vertical de {shot}",
    "como la vería un murciélago colgado", "párala de cabeza", "que toda la escena cuelgue cabeza abajo",
    "toma {frame} y vuélcalo patas arriba", "el cielo abajo y la tierra arriba"]
  zoom_in scope=whole: ["acerca la imagen", "haz zoom en [T el <pájaro>]", "recorta más el encuadre",
    "se ve demasiado lejos", "primer plano de [T la <flor>]", "acércate a [T la <fuente>]",
    "cierra el plano sobre [T {thing}]", "que [T {being}] llene el encuadre", "quiero ver [T {thing}] más de cerca",
    "plano detalle [T {ofthing}]", "reencuadre ciñéndose a [T la <mesa>]", "¿puedes hacerle zoom [T al <reloj>]?",
    "recorta la foto alrededor [T {ofthing}]", "arrima la cámara a [T la <tarta>] para apreciar el detalle",
    "amplía la zona [T {ofthing}]", "sobra aire alrededor del motivo", "tira de teleobjetivo",
    "zoomea sobre [T {thing}]", "pégate [T {tothing}] con la cámara", "primerísimo plano [T {ofthing}]",
    "cropea [T {tothing}]", "encuadra solo [T {thing}]", "un macro [T {ofthing}]", "aproxímate [T {tothing}]",
    "aprieta el encuadre en torno [T {tothing}]", "zoom 2x sobre [T {thing}]", "que [T {masc}] ocupe toda {shot}",
    "haz un inserto bien cerrado [T {ofthing}]", "¿ves [T {fem}]? Hazle zoom",
    "[T {masc}] queda lejísimos; encuádralo de cerca", "lo que importa es [T {fem}], cierra sobre ella",
    "busca [T {masc}] y sácalo en plano corto", "métete con el tele hasta [T {thing}]",
    "pasa la lupa por [T {thing}] y quédate con ese recorte", "acercamiento [T {tothing}]", "alarga la focal",
    "zoom al 200 %"]
  zoom_out scope=whole: ["aleja la cámara", "extiende {picture} más allá de los bordes", "un plano más abierto",
    "menos zoom", "está demasiado cerca", "aléjate unos pasos", "abre el plano", "que quepa más escena en el encuadre",
    "quiero verlo todo desde más lejos", "plano general", "reencuadre dejando más margen", "¿puedes quitarle zoom?",
    "inventa lo que queda fuera del marco", "echa la cámara atrás para apreciar el entorno",
    "amplía el campo de visión", "falta aire alrededor del motivo", "tira de gran angular", "aléjala", "alejar",
    "zoom al 50 %", "acorta la focal", "expande el lienzo por los cuatro costados", "outpainting alrededor de {shot}",
    "retrocede con la cámara", "ensancha el encuadre", "{frame} está muy cerrado; ábrelo",
    "que se vea {room} de punta a punta", "continúa {shot} por fuera de sus límites",
    "me pegué demasiado. Toma distancia", "como con un 16 mm, abarcando más", "destapa más entorno con un plano amplio"]
