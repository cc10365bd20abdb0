# Model-labelled training sentences in Portuguese.
words:
  thing: ["o <cachorro>", "o <ônibus> amarelo", "o <boné> dele", "aquele <poste> torto", "uma das <coxinhas>",
    "a <poltrona>", "o <guarda-roupa>", "o <abajur>", "o primeiro <quadro> a contar da esquerda",
    "o <rapaz> de bermuda", "a <moça>", "a <geladeira>", "o <prédio> alto", "o <bigode>", "o <coqueiro>", "o <comboio>",
    "o <vestido> da noiva", "essa <galinha>", "a <mesa de jantar>", "o <braço> direito dela", "o <micro-ondas>",
    "a <lixeira>", "aquela <tomada>", "a <cabeceira> estofada", "o <guarda-sol>", "o <ar-condicionado>",
    "o <telemóvel> dela", "o <varal>", "a <mesinha de centro>", "o <botijão>", "a <chaleira>", "o <carrinho de bebê>"]
  thing count=many: ["as <pessoas>", "todos os <fios>", "as <almofadas>", "esses <barcos>", "o <garfo> e a <faca>",
    "os <chinelos>", "todas as <migalhas>", "os <ímãs> da geladeira", "as <caixas> de papelão", "cada um dos <cones>"]
  thing count=2: ["as duas <xícaras>", "ambos os <pneus>", "os dois <travesseiros>"]
  thing count=3: ["os três <patos>"]
  thing count=4: ["as 4 <banquetas>"]
  thing side=left: ["o <caminhão> da esquerda", "a <janela> do lado esquerdo", "o <cabideiro> que fica à esquerda",
    "a <cortina> esquerda"]
  thing side=right: ["a <mochila> à direita", "o <homem> no canto direito", "o <hidrante> da ponta direita",
    "a <arandela> da direita"]
  thing count=5: ["as cinco <garrafas>"]
  ofthing: ["do <fusca>", "da <blusa>", "do <portão> de ferro", "da <bancada>", "do <telhado>"]
  ofthing count=many: ["dos <armários>", "das <unhas>"]
  being: ["o <gatinho>", "a <senhora>", "o <menino>", "o <surfista>", "o <macaco>", "a <professora>"]
  backdrop scope=background: ["o <fundo>", "o <céu>", "o <plano de fundo>"]
  new: ["um <tucano>", "uma <rede> listrada", "um pouco de <açúcar>", "uma <churrasqueira>", "um <helicóptero>",
    "um <espelho> oval", "um <cobertor> quente", "uma <cachoeira>", "um <bolo de chocolate>", "uma <luminária> preta",
    "a <cadeira> da segunda foto", "uma <pintura> abstrata", "um <aparador> de madeira", "um <bule>", "um <balanço>",
    "uma <fruteira> cheia", "um <ventilador>", "outra <cadeira>", "mais um <banquinho>"]
  new count=2: ["duas <araras>", "2 <pufes>", "um par de <castiçais>", "mais duas <taças>"]
  new count=3: ["três <vasos> de barro"]
  new count=5: ["cinco <pipas>"]
  new count=6: ["seis <ovos>"]
  new count=many: ["umas <samambaias>", "vários <peixes>", "um monte de <estrelas>", "oito <morangos>",
    "algumas <nuvens>", "uns <brinquedos>", "mais <plantas>"]
  new count=4: ["quatro <pratos>"]
  other: ["uma <capivara>", "um <violão>", "um <carro de polícia>", "um <abacaxi>", "uma <cabana> de madeira",
    "umas <orquídeas>", "uma <escrivaninha> branca", "o <tapete> da imagem de referência"]
  garment: ["um <chapéu de palha>", "um <colar>", "uma <jaqueta> jeans", "uma <coleira> vermelha"]
  scenery: ["uma <floresta>", "um <estádio> lotado", "uma <montanha> com neve"]
  landmark: ["da porta", "do fogão", "da piscina", "do muro"]
  place: ["em cima da cama", "perto {landmark}", "na frente {landmark}", "no chão", "ao fundo", "no meio da sala",
    "à direita {landmark}", "embaixo da pia"]
  place side=left: ["do lado esquerdo", "no canto superior esquerdo", "à esquerda", "na metade esquerda",
    "rente à borda esquerda", "lá embaixo à esquerda", "no espaço vazio da esquerda"]
  place side=right: ["à direita", "na parte direita da imagem", "do lado direito", "na metade direita",
    "rente à borda direita", "no alto à direita", "no cantinho direito"]
  colour: ["vermelho", "azul-claro", "roxo", "cinza", "verde-limão", "dourado", "preto e branco", "cor-de-rosa"]
  material: ["madeira", "vidro", "granito", "couro", "aço inox"]
  sign: ["a <placa>", "a <faixa>", "a <caneca>", "o <letreiro>"]
  text: ["PROMOÇÃO", "Parabéns, Ana", "Não remova", "Padaria Central", "Sala 204", "Feche a porta"]
  style: ["aquarela", "desenho animado", "xilogravura", "grafite", "massinha", "cyberpunk"]
  picture: ["a foto", "essa imagem", "a cena toda", "o quarto", "a sala"]
  opening: ["por favor, ", "agora ", "pfv ", "olha, ", "oi, ", "então "]
  join: [" e ", ", depois ", ". ", ". Além disso, ", "; ", " e em seguida ", ", ", ", aí ", " e aproveita e ",
    ". Depois ", " e também ", ". Por fim, ", ", e ainda ", ". Outra coisa: ", ". Ah, e ", " e a seguir ",
    ". Feito isso, "]
  aside: [", ", ". ", " mas ", " e ", " ", ", só que ", ", mas ", "; ", ". Atenção: ", ", porém ", ". Só um detalhe: ",
    ". Importante: ", " - "]
  ending: [".", "!", ", por favor.", ". Obrigado!", ", se faz favor"]
  raise: ["aumente", "aumenta", "eleve", "sobe", "reforce"]
  lower: ["diminua", "diminui", "reduza", "abaixa", "atenue"]
  upward: ["aumentar", "subir", "elevar", "reforçar"]
  downward: ["diminuir", "baixar", "reduzir", "atenuar"]
  lum: ["a exposição", "o brilho", "a luminosidade", "a claridade"]
  sat: ["a saturação", "a intensidade das cores", "a vivacidade das cores", "a força das cores"]
  con: ["o contraste", "os contrastes", "o contraste geral", "a diferença entre luz e sombra"]
  acuity: ["a nitidez", "a definição", "a nitidez dos contornos", "a definição dos detalhes"]
  haze: ["o desfoque", "o borrão", "o embaçado", "o efeito borrado"]
  bit: ["um pouco", "um pouquinho", "ligeiramente", "um tanto"]
  bright: ["clara", "luminosa", "iluminada", "brilhante"]
  dark: ["escura", "sombria", "escurecida", "tenebrosa"]
  warmish: ["quente", "amarelada", "dourada", "alaranjada"]
  coolish: ["fria", "azulada", "gelada", "azul"]
  warmhue: ["o amarelo", "o laranja", "o âmbar", "o dourado"]
  coolhue: ["o azul", "o ciano", "o azul-gelo", "os tons frios"]
  warmlamp: ["luz de velas", "lâmpadas incandescentes", "LED branco quente", "luz de lareira", "luz de 2700 K"]
  coollamp: ["fluorescentes azuladas", "LED branco frio", "luz fria de inverno", "luz branca de hospital",
    "luz de 6500 K"]
  vivid: ["vivas", "intensas", "saturadas", "vibrantes", "berrantes"]
  pale: ["pálidas", "apagadas", "desbotadas", "lavadas", "esmaecidas"]
  punchy: ["contrastada", "contrastante", "dura no contraste", "marcada na luz e sombra"]
  flat: ["chapada", "plana", "fraca de contraste", "suave no contraste"]
  crisp: ["nítida", "definida", "focada", "precisa nos detalhes"]
  fuzzy: ["borrada", "desfocada", "embaçada", "difusa"]
  viewer: ["a minha mãe", "um cliente", "a minha avó", "o meu chefe", "a minha sogra", "o síndico", "uma amiga",
    "o meu afilhado"]
  outlet: ["o blog", "o catálogo", "o álbum de formatura", "um anúncio na OLX", "o cardápio", "o meu portfólio",
    "o jornal da escola"]
  preamble: ["essa é para {viewer}, então ", "estou juntando material para {outlet}, por isso ",
    "{viewer} mandou o seguinte: ", "a foto vai para {outlet}. ", "tiramos essa no inverno passado em Gramado. ",
    "a última versão ficou show! Agora ", "são três pedidos: ", "lista de ajustes: ",
    "segunda rodada de comentários - ", "seguinte: ", "não entendo nada de Photoshop, portanto ",
    "a gente se muda mês que vem, daí ", "vamos imprimir em folha A4, logo ",
    "meu gato faz cinco anos hoje e, pra comemorar, ", "bati essa no verão, lá no sítio, ",
    "o título e o texto já foram aprovados, só falta isto: ", "tenho uma padaria pequena aqui no bairro. ",
    "meu filho tem trabalho da escola pra entregar, aí ", "até gosto bastante dessa foto, mas ",
    "conversei com {viewer} e decidimos: ", "a moldura azul já está comprada, sendo assim ",
    "vamos casar no outono, de modo que ", "passei a noite tentando e desisti. ", "só a título de experiência: ",
    "quero fazer uma surpresa para {viewer}, então ", "estou a preparar o calendário do próximo ano, pelo que ",
    "essa é da nossa viagem de primavera ao Douro. ", "da outra vez todo mundo adorou. Desta vez, ",
    "boa, estamos quase lá — ", "desculpa incomodar de novo, ", "tarefa de hoje: ",
    "ilustro livros infantis e preciso do seguinte: ", "a gráfica está esperando o arquivo, por essa razão ",
    "tá chovendo e eu resolvi organizar meus álbuns. ", "essa lembrança vale ouro pra mim, por isso ",
    "o tamanho do papel já foi acertado, agora ", "sobrou uma página no álbum vermelho da vovó, então ",
    "tive uma ideia no café da manhã: ", "o grupo da família votou nesta aqui. Pois bem, ",
    "já que vou me inscrever num concurso, ", "sou corretora e tenho visita amanhã. ",
    "achei essa no celular antigo - ", "vai virar ímã de geladeira, então ", "conforme combinado na reunião, ",
    "como o Natal está chegando, "]
  afterthought: [", é presente para {viewer}", ", que é para {outlet}", ". Foi {viewer} que pediu", ". Será que rola?",
    ". Ainda tem salvação?", ", você dá conta?", ". Isso tem conserto?", ", quanto antes melhor",
    ". Preciso pra hoje até as oito", ", amanhã cedo vai pra impressão", ", de um jeito bem natural",
    ", sem ficar com cara de montagem", ", o mais convincente possível", ", com todo o capricho",
    ". Isso é fundamental", ", sem falta", ". Desde já agradeço", ", vai me quebrar um galhão", ". Valeu mesmo",
    " (é para {viewer})", " (sem pressa)", " (vai ser estampa de camiseta)", " (foi tirada no inverno)",
    " (o texto eu mando depois)", " (vai para {outlet})", " (sou nova nisso)", ", senão não aprovam a arte",
    ", vou levar uma cópia pequena na carteira", ", o porta-retrato branco já está à espera",
    ", porque a campanha de verão começa segunda", ". No outono ela vai pra uma exposição",
    ", a reforma começa na primavera", ", afinal são dez anos de casados", " - sozinho eu não consegui",
    " — é pura curiosidade", ", se é que você me entende", ", confio no seu bom gosto", ". Era só isso",
    ", as crianças estão ansiosas pra ver", ", a papelaria fecha às seis", ", pra eu ter o que mostrar ao pedreiro",
    ". É a capa do nosso livreto verde", ", já que vai passar num telão", ", o motivo é uma longa história",
    ". Fico a dever-te um café"]
  proviso: ["sem mover [T {thing}]", "sem estragar [T {thing}]", "sem tirar [T {thing}]", "sem cortar [T {thing}]",
    "sem que [T {being}] saia do lugar", "de modo que [T {being}] continue igual", "mantendo [T {thing}] onde está",
    "tomando cuidado para não cobrir [T {thing}]", "sem perder os detalhes [T {ofthing}]"]
  proviso scope=whole: ["sem mexer nos móveis", "sem reorganizar o cômodo", "sem acrescentar nem remover nada",
    "sem alterar o layout", "sem que a disposição da mobília mude", "deixando cada móvel no seu lugar",
    "de forma que a arrumação fique a mesma", "preservando a mobília e a decoração",
    "com os móveis exatamente onde estão", "sem mudar nada de lugar", "sem trocar nenhum móvel",
    "sem recortar o enquadramento", "enquanto todo o resto permanece igual", "sem perder nenhum outro objeto",
    "desde que a composição não se altere", "sem deixar a foto {comparative}", "sem que a imagem fique {comparative}",
    "sem alterar {aspect}", "preservando {aspect}", "sem {upward} {the_raised}", "sem acrescentar luminárias",
    "com {same_aspect} de antes"]
  proviso scope=background: ["sem tocar [T no <fundo>]", "deixando [T o <fundo>] intacto"]
  proviso_after: [" ", ", "]
  proviso_before: [", "]
  comparative action=brighten: ["mais clara", "mais {bright}", "menos {dark}"]
  comparative action=darken: ["mais escura", "mais {dark}", "menos {bright}"]
  comparative action=warm: ["mais quente", "mais {warmish}", "menos {coolish}"]
  comparative action=cool: ["mais fria", "mais {coolish}", "menos {warmish}"]
  comparative action=saturate: ["mais saturada", "mais colorida", "menos desbotada"]
  comparative action=desaturate: ["menos saturada", "mais desbotada", "menos colorida"]
  comparative action=raise_contrast: ["mais contrastada", "mais {punchy}", "menos {flat}"]
  comparative action=lower_contrast: ["menos contrastada", "mais {flat}"]
  comparative action=sharpen: ["mais nítida", "mais {crisp}", "menos {fuzzy}"]
  comparative action=blur: ["mais desfocada", "mais {fuzzy}", "menos {crisp}"]
  excess action=brighten: ["escura", "{dark}", "subexposta"]
  excess action=darken: ["clara", "estourada", "superexposta"]
  excess action=warm: ["fria", "{coolish}"]
  excess action=cool: ["quente", "amarela", "{warmish}"]
  excess action=saturate: ["desbotada", "lavada"]
  excess action=desaturate: ["saturada", "berrante"]
  excess action=raise_contrast: ["chapada", "{flat}"]
  excess action=lower_contrast: ["contrastada", "{punchy}"]
  excess action=sharpen: ["tremida", "{fuzzy}"]
  raised action=brighten: ["brilho", "luz", "exposição", "claridade"]
  raised action=warm: ["calor", "calor nos tons"]
  raised action=saturate: ["saturação", "cor", "vivacidade"]
  raised action=raise_contrast: ["contraste", "contraste geral"]
  raised action=sharpen: ["nitidez", "definição"]
  raised action=blur: ["desfoque", "efeito borrado"]
  raised action=cool: ["frieza", "tom azulado"]
  lowered action=darken: ["brilho", "luz", "exposição", "claridade"]
  lowered action=cool: ["calor", "calor nos tons"]
  lowered action=desaturate: ["saturação", "cor", "vivacidade"]
  lowered action=lower_contrast: ["contraste", "contraste geral"]
  lowered action=blur: ["nitidez", "definição"]
  lowered action=sharpen: ["desfoque", "efeito borrado"]
  lowered action=warm: ["frieza", "tom azulado"]
  the_raised action=brighten: ["{lum}", "o brilho"]
  the_raised action=warm: ["o calor da luz", "os tons quentes"]
  the_raised action=saturate: ["{sat}", "a saturação"]
  the_raised action=raise_contrast: ["{con}", "o contraste"]
  the_raised action=sharpen: ["{acuity}", "a nitidez"]
  the_raised action=blur: ["{haze}", "o desfoque"]
  the_raised action=cool: ["os tons frios", "a frieza da luz"]
  the_lowered action=darken: ["{lum}", "o brilho"]
  the_lowered action=cool: ["o calor da luz", "os tons quentes"]
  the_lowered action=desaturate: ["{sat}", "a saturação"]
  the_lowered action=lower_contrast: ["{con}", "o contraste"]
  the_lowered action=blur: ["{acuity}", "a nitidez"]
  the_lowered action=sharpen: ["{haze}", "o desfoque"]
  the_lowered action=warm: ["os tons frios", "a frieza da luz"]
  aspect action=keep: ["{lum}", "{sat}", "{con}", "{acuity}", "o balanço de branco", "as cores", "a temperatura de cor",
    "a iluminação", "as sombras", "a paleta"]
  same_aspect action=keep: ["a mesma exposição", "as mesmas cores", "o mesmo contraste", "o mesmo balanço de branco",
    "a mesma nitidez", "a mesma saturação", "a mesma luz"]
  together scope=whole: ["deixa a foto {comparative}| e |{comparative}", "{comparative}| e |{bit} {comparative}",
    "quero a imagem {comparative}|, |{comparative}| e |{comparative}",
    "a cena devia ficar {comparative}|, mas |{comparative}",
    "dá pra deixar a sala {comparative}| e ao mesmo tempo |{comparative}?",
    "não só {comparative}|, mas também |{comparative}", "a foto está {excess} demais| e |{excess} demais",
    "muito {excess}|, |muito {excess}", "a imagem saiu {excess}| e |{excess}, arruma isso",
    "{raise} {the_raised}| e |{the_raised}", "{lower} {bit} {the_lowered}| e |{the_lowered}",
    "{upward} {raised}|, |{raised}| e |{raised}", "menos {lowered}| e |menos {lowered}",
    "mais {raised}|, |menos {lowered}", "tá faltando {raised}| e |{raised}",
    "uma versão {comparative}| e com |mais {raised}", "{same_aspect}|, só que |{comparative}",
    "{comparative}|, mas |com {same_aspect}"]
orders:
  add: ["adicione [N {new}] [P {place}]", "coloca [N {new}] [P {place}]", "bota [N {new}] aí",
    "tá faltando [N {new}] [P {place}]", "queria que tivesse [N {new}] [P {place}]", "dá pra incluir [N {new}]?",
    "[P {place}] tem que ter [N {new}]", "que tal [N {new}] [P {place}]?", "deixa [T {being}] usando [N {garment}]",
    "dê [N {garment}] para [T {being}]", "acrescentar [N {new}]", "[N {new}] deve ser inserido [P {place}]",
    "pendure [N um <quadro>] [P na parede]", "adciona [N um \"<balão>\"]", "faz [T {being}] segurar [N um <sorvete>]",
    "mete [N {new}] [P {place}]", "plante [N um <ipê>] [P {place}]", "joga [N um pouco de <granulado>] [P por cima]",
    "senti falta de [N {new}] [P {place}]", "seria possível inserir [N {new}]?",
    "ponha [N {new}] [P {place}] pra preencher o vazio", "encaixa [N {new}] [P {place}]",
    "esse canto tá pedindo [N {new}]", "decore a sala com [N {new}]", "[N {new}] cairia bem [P {place}]",
    "desenha [N {new}] [P {place}], que tá muito sem graça", "instalar [N um <toldo>] [P {place}]"]
  add count=1: ["põe [N outro <pufe>] [P {place}]", "acrescenta mais [N uma <vela>]",
    "já tem três, mas cabe [N outra <almofada>]"]
  add count=2: ["bota mais [N dois <copos>]"]
  remove: ["tira [T {thing}]", "remova [T {thing}]", "apaga [T {thing}] da foto", "some com [T {thing}]",
    "não quero [T {thing}] aí", "[T {thing}] tem que sair", "vc consegue excluir [T {thing}]?",
    "deixe {picture} sem [T {thing}]", "livre-se [T {ofthing}]", "[T {thing}] não era pra aparecer",
    "chega de [T <fumaça>]", "retire [T a <panela>] [P de cima do fogão]", "[T {thing}] precisa ser removido",
    "remvoer [T a <legenda>]", "gostava que [T {thing}] desaparecesse", "arranca [T {thing}] daí",
    "elimine [T {thing}]", "[T {thing}] tá atrapalhando", "deleta [T {thing}], que chama muita atenção",
    "não deixe nem sinal [T {ofthing}]", "dá um sumiço [T no <carro>]", "podes retirar [T {thing}]?",
    "vamos abrir mão [T {ofthing}]", "leva [T {thing}] embora pra liberar espaço",
    "a foto ficaria melhor sem [T {thing}]"]
  remove count=many: ["tira [T os <adesivos>], todos eles", "que não sobre [T nenhum <carro>]",
    "apague [T toda e qualquer <mancha>]", "tem [T <folhas>] pra todo lado, some com todas"]
  replace: ["troca [T {thing}] por [N {other}]", "substitua [T {thing}] por [N {other}]",
    "no lugar [T {ofthing}], coloque [N {other}]", "[N {other}] ao invés [T {ofthing}]",
    "transforma [T {thing}] em [N {other}]", "faz [T {being}] virar [N {other}]",
    "era pra ser [N {other}], não [T {thing}]", "e se [T {thing}] fosse [N {other}]?",
    "sai [T {thing}], entra [N {other}]", "muda pra [N {other}]", "[T {thing}] deve ser trocado por [N {other}]",
    "mude [T {backdrop}] para [N {scenery}]", "quero que [T {backdrop}] seja [N {scenery}]",
    "tem como pôr [N {other}] em vez [T {ofthing}]?", "subistituir [T {thing}] p/ [N {other}]",
    "troca pra mim [T {thing}] por [N {other}]", "tira [T {thing}] e põe [N {other}] no lugar",
    "favor substituir [T {thing}] por [N {other}]", "quero [N {other}] ocupando o lugar [T {ofthing}]",
    "vamos testar [N {other}] em vez [T {ofthing}]", "onde hoje está [T {thing}] vai [N {other}]",
    "acho que combina mais [N {other}] do que [T {thing}]", "como ficaria [N {other}] no lugar [T {ofthing}]?",
    "converta [T {thing}] em [N {other}]", "[T {thing}] dá lugar a [N {other}]", "[T {thing}] vira [N {other}]",
    "não é [T {thing}] que eu quero, e sim [N {other}]", "troque [T {thing}] por [N {other}] para renovar o ambiente",
    "[N {other}] substitui [T {thing}]"]
  recolour: ["deixa [T {thing}] [N {colour}]", "pinte [T {thing}] de [N {colour}]",
    "muda a cor [T {ofthing}] pra [N {colour}]", "[T {thing}] devia ser de [N {material}]",
    "quero [T {thing}] na cor [N {colour}]", "troque [T {thing}] de verde para [N {colour}]",
    "como ficaria [T {thing}] em [N {material}]?", "[T {thing}]: [N {colour}]",
    "faça com que [T {thing}] fique [N {colour}]", "deixe [T a <saia> da menina] [N de bolinhas]",
    "revestir [T a <parede>] de [N {material}]", "torne [T {backdrop}] [N {colour}]",
    "a cor [T {ofthing}] tem que ser [N {colour}]", "põe [T o <gato>] [N preto e branco]",
    "[N {colour}] ficaria melhor [T no <sofá>]", "estofe [T a <poltrona>] em [N {colour}]",
    "laquear [T a <cômoda>] de [N {colour}]", "passa uma demão de [N {colour}] [T na <cerca>]",
    "queria ver [T {thing}] em [N {colour}]", "repinte [T {thing}] de [N {colour}] pra combinar",
    "rola deixar [T {thing}] na cor [N {colour}]?", "[T {thing}] fica melhor em [N {colour}]",
    "tinge [T o <cabelo> dela] de [N {colour}]", "forre [T a <coluna>] com [N {material}]",
    "nova cor [T {ofthing}]: [N {colour}]", "testa um [N {colour}] [T na <porta>]",
    "acabamento em [N {material}] para [T {thing}]", "enjoei da cor [T {ofthing}], quero [N {colour}]",
    "colore [T {thing}] de [N {colour}], assim destaca"]
  alter: ["faz [T {being}] [N pular]", "deixe [T {being}] [N de olhos fechados]", "[N abra] [T a <gaveta>]",
    "[N diminui] [T {thing}]", "leve [T {thing}] [N para perto da porta]", "quero [T {being}] [N sorrindo]",
    "[T {being}] devia estar [N a dormir]", "dá pra deixar [T {thing}] [N maior]?", "[N levanta] [T o <braço> dele]",
    "coloca [T {being}] [N de costas]", "que [T o <copo>] fique [N vazio]", "e se [T {being}] [N acenasse]?"]
  write: ["escreva \"[Q {text}]\" [T na <lousa>]", "[T {sign}] tem que dizer \"[Q {text}]\"",
    "troca a palavra \"aberto\" por \"[Q {text}]\"", "deixa [T {sign}] com os dizeres [Q {text}]",
    "coloque o texto “[Q {text}]” [P {place}]", "muda o que está escrito [T no <cartaz>] para '[Q {text}]'",
    "quero escrito [Q {text}] [P no topo]"]
  restyle scope=whole: ["deixa {picture} com cara de [N {style}]", "refaça no estilo [N {style}]", "versão [N {style}]",
    "muda o tempo para [N chuvoso]", "como se fosse [N pôr do sol]", "transforme o dia em [N noite]",
    "aplica um filtro [N vintage]"]
  describe scope=whole: ["uma menina andando de bicicleta", "foto de um papagaio de asas abertas",
    "um casal abraçado na praia", "varanda com plantas e uma rede", "um leão a bocejar",
    "dois meninos jogam bola na rua", "um prato de feijoada, visto de cima"]
  keep: ["mantenha [T {thing}]", "não mexe [T no <rosto>]", "não é pra tirar [T {thing}]",
    "[T {being}] continua como está", "preservando a iluminação", "sem alterar a cor [T {ofthing}]",
    "conserve [T {thing}]", "[T {thing}] pode deixar", "cuidado pra não estragar [T {thing}]", "sem afetar [T {thing}]",
    "deixa [T {thing}] do jeito que tá", "não precisa mudar [T {thing}]"]
  keep scope=whole: ["o resto fica igual", "sem mexer em mais nada", "mantendo todo o resto", "não mude mais nada",
    "de resto tá ótimo", "respeitando a disposição dos móveis", "não mude {aspect}", "não altera {aspect}",
    "mantenha {aspect}", "não deixe a foto {comparative}", "a imagem não pode ficar {comparative}",
    "não diminua {the_lowered}", "não adicione lâmpadas", "nada de novas fontes de luz", "conserve {same_aspect}"]
  keep scope=background: ["deixa [T o <fundo>] como está", "com o mesmo [T <fundo>]"]
  brighten scope=whole: ["clareia {picture}", "ficou escuro demais", "coloca mais luz natural", "não tão escura",
    "aumente a exposição",
    "{raise} {lum}", "precisa {upward} {bit} {lum}", "deixe a imagem {bit} mais {bright}",
    "quero a sala menos {dark}", "a foto ficou {dark} demais", "a cena não está {bright} o bastante",
    "dá uma clareada geral", "tira a foto da penumbra", "abre um ponto de exposição", "saiu subexposta",
    "tá um breu, não enxergo nada", "poderia clarear um tiquinho?", "levanta a luz, que é pra imprimir",
    "aclare a fotografia", "falta luz na cena inteira", "joga mais luz nisso", "um tom mais clarinha",
    "deixa o sol invadir a sala", "acende todas as luzes do quarto", "esse cômodo parece uma caverna",
    "encha o ambiente de luz do dia", "põe as lâmpadas no máximo", "gostava de uma cozinha com muito mais claridade",
    "gira o dimmer pra iluminar mais", "o apartamento precisa parecer bem iluminado pro anúncio",
    "com essa luz fraca não dá nem pra ler", "banhe o espaço de claridade", "chega de escuridão", "ilumina o cômodo",
    "clareie a sala", "alumia o quarto", "intensifique a iluminação", "aviva as luzes", "superexponha um pouco a foto",
    "amplia {lum}", "dissipe a penumbra"]
  brighten: ["deixa [T {thing}] mais claro"]
  darken scope=whole: ["escureça {picture}", "tá claro demais", "abaixa a luz", "tira um pouco do brilho",
    "queria o ambiente menos iluminado",
    "{lower} {lum}", "precisa {downward} {bit} {lum}", "deixe a imagem {bit} mais {dark}",
    "quero a sala menos {bright}", "a foto ficou {bright} demais", "a cena não está {dark} o bastante",
    "dá uma escurecida geral", "mergulha a foto na penumbra", "fecha um ponto de exposição", "saiu superexposta",
    "tá tudo estourado, não enxergo nada", "poderia escurecer um tiquinho?", "segura a luz, que tá ofuscando",
    "ensombre a fotografia", "sobra luz na cena inteira", "corta um pouco dessa luz", "um tom mais escurinha",
    "deixa entrar bem menos sol na sala", "apaga quase todas as luzes do quarto",
    "esse cômodo dói a vista de tão claro", "deixe o ambiente à meia-luz", "põe as lâmpadas no mínimo",
    "gostava de uma cozinha com muito menos claridade", "gira o dimmer pra iluminar menos",
    "o quarto precisa de luz baixinha pra hora de dormir", "com essa luz forte não dá nem pra ver filme",
    "cubra o espaço de sombra", "clima de escurinho de cinema", "escurece o cômodo", "obscureça a sala",
    "ensombra o quarto", "enfraqueça a iluminação", "amortece as luzes", "subexponha um pouco a foto", "modera {lum}",
    "adense a penumbra"]
  darken: ["dá uma escurecida [T no <piso>]"]
  warm scope=whole: ["esquenta os tons", "a luz está fria demais", "iluminação mais amarelada e aconchegante",
    "deixa menos azulada",
    "deixa a iluminação {bit} mais {warmish}", "prefiro uma luz menos {coolish}", "a foto está {coolish} demais",
    "puxe o balanço de branco para {warmhue}", "ilumine o ambiente com {warmlamp}", "{raise} o calor da luz",
    "dá uma aquecida nas cores", "falta calor nessa foto", "tá puxando muito pro azul", "corrija o véu azulado",
    "amarela um pouco a imagem", "podes aquecer a fotografia?", "quero tudo num tom de mel",
    "aquecer os tons pra pele não parecer gelada", "doura a cena", "temperatura de cor: mais quente",
    "menos azul, mais âmbar", "com essa luz fria a sala parece um consultório", "troca a luz branca por luz amarela",
    "banhe o quarto numa luz dourada", "queria as lâmpadas com aquela luz quentinha",
    "iluminação com aconchego de casa de vó", "passe os spots de branco frio para branco quente",
    "a luz da sala de jantar tá gélida, dá um jeito", "quem dera a luz fosse mais acolhedora",
    "a luz da janela devia ter o dourado do fim de tarde", "um clima de luz âmbar pro jantar", "aqueça a luz da sala",
    "esquente a iluminação", "amorna os tons", "doure a luz do quarto", "alaranja um pouco a luz",
    "acentue os tons quentes", "amenize a frieza da luz", "atenua o azul da iluminação"]
  cool scope=whole: ["deixe a luz mais fria", "ficou muito alaranjado", "tira o amarelado da foto",
    "tons menos quentes",
    "deixa a iluminação {bit} mais {coolish}", "prefiro uma luz menos {warmish}", "a foto está {warmish} demais",
    "puxe o balanço de branco para {coolhue}", "ilumine o ambiente com {coollamp}", "{lower} o calor da luz",
    "dá uma esfriada nas cores", "sobra calor nessa foto", "tá puxando muito pro laranja", "corrija o véu amarelado",
    "azula um pouco a imagem", "podes arrefecer a fotografia?", "quero tudo num tom de gelo",
    "resfriar os tons pra pele não parecer laranja", "gela a cena", "temperatura de cor: mais fria",
    "menos âmbar, mais azul", "com essa luz amarela a sala parece um boteco", "troca a luz amarela por luz branca",
    "banhe o quarto numa luz azulada", "queria as lâmpadas com aquela luz branquinha e fria",
    "iluminação fria de escritório", "passe os spots de branco quente para branco frio",
    "a luz da sala de jantar tá cor de gema, dá um jeito", "quem dera a luz fosse mais fresca",
    "a luz da janela devia ter o azulado de uma manhã de inverno", "um clima de luz glacial pra estudar",
    "esfrie a luz da sala", "resfrie a iluminação", "arrefece os tons", "azule a luz do quarto",
    "refresca um pouco o tom da luz", "acentue os tons frios", "amenize o calor da luz",
    "atenua o amarelo da iluminação"]
  saturate scope=whole: ["realce as cores", "a foto tá desbotada", "mais saturação", "quero as cores menos apagadas",
    "{raise} {sat}", "dá pra {upward} {bit} {sat}", "torne as cores {bit} mais {vivid}", "quero cores menos {pale}",
    "as cores estão {pale} demais", "as cores não estão {vivid} o suficiente", "avive as cores", "dá um up nas cores",
    "faz as cores saltarem aos olhos", "satura sem dó", "as cores estão mortas",
    "consegue intensificar as cores pro feed?", "parece roupa que desbotou, recupera a cor",
    "queria uma paleta mais alegre e acesa", "carregue mais nas cores", "cor no talo", "que corzinha sem graça",
    "turbina o colorido", "sature {picture}", "vivifique as cores", "amplia {sat}", "reaviva o colorido",
    "incrementar {sat}"]
  desaturate scope=whole: ["as cores estão fortes demais", "menos colorido", "reduz a saturação",
    "{lower} {sat}", "dá pra {downward} {bit} {sat}", "torne as cores {bit} mais {pale}", "quero cores menos {vivid}",
    "as cores estão {vivid} demais", "as cores não estão {pale} o suficiente", "amenize as cores",
    "dá uma segurada nas cores", "faz as cores pararem de gritar", "dessatura pela metade",
    "as cores estão um carnaval, exagerou", "consegue suavizar as cores pro catálogo?", "tanta cor cansa a vista",
    "queria uma paleta mais sóbria e discreta", "pegue mais leve nas cores", "pouca cor",
    "que cores espalhafatosas", "desbota um pouco a foto", "dessature um pouco {picture}", "empalideça as cores",
    "modera {sat}", "esmaece o colorido", "abrandar {sat}"]
  monochrome scope=whole: ["deixa em preto e branco", "remova as cores", "converte para tons de cinza", "em p&b",
    "só tons de cinza", "faz uma versão monocromática?", "sem um pingo de cor", "zera a saturação",
    "põe a fotografia a preto e branco", "de colorido para escala de cinza", "elimine toda a cor, que é pra xerox",
    "prefiro preto e branco a colorido", "em PB ficaria mais dramática", "não quero mais ela colorida",
    "revele como filme preto e branco", "monocromatize {picture}", "descolore a foto por completo",
    "dessature totalmente", "suprima toda a cor", "acinzenta tudo até não sobrar cor"]
  desaturate: ["tira a saturação [T {ofthing}]"]
  colourise scope=whole: ["colorize essa foto antiga", "passa de preto e branco para colorido",
    "dá pra pôr cor nesse retrato p&b?", "não quero mais em preto e branco", "em cores", "tira do preto e branco",
    "faz uma versão colorida desse p&b?", "devolva as cores a este retrato cinzento", "colorir a foto do meu avô",
    "põe a fotografia a cores", "de escala de cinza para colorido",
    "aplique cores realistas, que é presente pra minha mãe", "prefiro colorido a preto e branco",
    "adivinhe as cores dessa foto monocromática", "cansei do cinza, quero ver em cores", "revele como filme colorido",
    "coloriza {picture}", "colore essa foto em preto e branco", "colorizar", "restitua a cor desta foto cinzenta",
    "recolorir esse p&b"]
  raise_contrast scope=whole: ["mais contraste", "o contraste está muito baixo", "reforce o contraste",
    "deixa a imagem menos chapada",
    "{raise} {con}", "{upward} {bit} {con}", "deixe a imagem mais {punchy}", "a foto devia ficar menos {flat}",
    "a imagem tá {flat} demais", "tá faltando contraste", "capricha no contraste",
    "pretos mais fundos e brancos mais limpos", "separe melhor os claros dos escuros", "acentue o jogo de luz e sombra",
    "faz uma curva em S", "poderia endurecer o contraste?", "tá tudo num cinza médio, sem punch", "estica o histograma",
    "contrasta mais pra dar impacto", "o contraste ficou fraquinho", "queria luzes e sombras bem marcadas",
    "contraste lá em cima", "amplia {con}", "intensifique {con}", "realça {con}", "contraste mais a foto",
    "incrementar {con}"]
  lower_contrast scope=whole: ["diminua o contraste", "o contraste ficou exagerado", "não precisa de tanto contraste",
    "contraste mais suave",
    "{lower} {con}", "{downward} {bit} {con}", "deixe a imagem mais {flat}", "a foto devia ficar menos {punchy}",
    "a imagem tá {punchy} demais", "tá sobrando contraste", "maneira no contraste",
    "pretos menos fundos e brancos menos duros", "aproxime os claros dos escuros", "amacie o jogo de luz e sombra",
    "achata a curva de tons", "poderia abrandar o contraste?", "o salto do claro pro escuro tá agressivo",
    "comprima a faixa tonal", "alivia o contraste pra ficar fosco", "pesou a mão no contraste",
    "queria luzes e sombras mais uniformes", "contraste lá embaixo", "modera {con}", "enfraqueça {con}",
    "ameniza {con}", "descontraste a foto", "suavizar {con}"]
  sharpen scope=whole: ["melhora a nitidez", "tá embaçada", "tire o desfoque", "deixa menos tremida",
    "{raise} {acuity}", "{lower} {haze}", "deixe a foto menos {fuzzy}", "aguce os detalhes",
    "saiu tremida, tem conserto?", "defina bem os contornos", "passa uma máscara de nitidez",
    "quero enxergar cada detalhe", "desembaçar a imagem", "falta definição", "dê nitidez, que vou ampliar",
    "ficou sem foco, arruma", "deixa o foco tinindo", "dá pra cravar o foco?", "a imagem tá mole, sem detalhe",
    "desembaça {picture}", "afie os contornos", "amplia {acuity}", "ameniza {haze}", "refoque a imagem"]
  sharpen: ["deixe [T {thing}] mais nítido"]
  blur scope=whole: ["borra {picture}", "aplique um desfoque", "menos nítida",
    "{lower} {acuity}", "{raise} {haze}", "deixe a foto menos {crisp}", "esfume os detalhes", "tira tudo de foco",
    "dissolva os contornos", "passa um desfoque gaussiano", "não quero enxergar nenhum detalhe", "embaçar a imagem",
    "sobra definição", "desfoque tudo, que vai ser papel de parede", "ficou tão nítida que incomoda",
    "deixa como atrás de um vidro fosco", "dá pra amaciar o foco?", "taca um blur na foto inteira", "embaça {picture}",
    "esbata os contornos", "enfraquece {acuity}", "intensifica {haze}", "desfoque a imagem"]
  blur: ["desfoca [T {backdrop}]", "[T o <rosto>] deve ficar borrado"]
  mirror scope=whole: ["espelha {picture}", "inverter na horizontal", "troca a esquerda com a direita",
    "quero ela espelhada", "espelhe a fotografia", "como se fosse vista no espelho",
    "o que tá na esquerda vai pra direita", "vira de um lado pro outro", "espelhamento horizontal",
    "consegue inverter os lados?", "a selfie saiu espelhada, desfaz isso",
    "reflita a foto pra tudo olhar pro outro lado", "queria a imagem refletida lateralmente", "rebater na horizontal",
    "inverte da direita pra esquerda", "dá um flip horizontal"]
  upend scope=whole: ["vira {picture} de cabeça para baixo", "inverta na vertical", "de ponta-cabeça",
    "põe a foto de pernas para o ar", "emborca a imagem", "como se fosse vista plantando bananeira",
    "o que tá em cima vai pra baixo", "vira de cima pra baixo", "espelhamento vertical",
    "consegue inverter o topo e a base?", "o scan saiu de cabeça pra baixo, desvira",
    "vire a foto pro chão ficar no alto", "queria a imagem refletida verticalmente", "rebater na vertical",
    "inverte de baixo pra cima", "dá um flip vertical"]
  zoom_in scope=whole: ["dá um zoom [T no <relógio>]", "aproxime mais", "fecha o enquadramento", "tá muito longe",
    "quero um close [T do <bolo>]", "chega mais perto [T {ofthing}]", "fecha o plano [T na <noiva>]",
    "quero [T {being}] preenchendo o quadro", "mostra [T {thing}] bem de pertinho", "plano de detalhe [T {ofthing}]",
    "reenquadre só [T {thing}]", "podes fazer zoom [T na <torre>]?", "recorte a foto em volta [T {ofthing}]",
    "aproxime a câmera [T {ofthing}] pra dar pra ver a textura", "amplia a região [T {ofthing}]",
    "tem espaço demais em volta do assunto", "puxa no zoom"]
  zoom_out scope=whole: ["afasta um pouco a câmera", "expanda {picture} para além das bordas", "tira o zoom",
    "ficou perto demais", "mostre um ângulo mais aberto", "dá uns passos pra trás", "abre o plano",
    "quero mais cenário cabendo no quadro", "mostra tudo mais de longe", "plano geral", "reenquadre com mais margem",
    "podes reduzir o zoom?", "complete o que ficou fora da moldura", "recue a câmera pra dar pra ver o entorno",
    "amplia o campo de visão", "falta respiro em volta do assunto", "como se fosse de grande-angular"]
