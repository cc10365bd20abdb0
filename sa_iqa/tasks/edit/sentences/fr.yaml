# Model-labelled training sentences in French.
words:
  thing: ["le <canard>", "la <péniche> verte", "son <écharpe>", "ce vieux <lampadaire>", "un des <croissants>",
    "le <fauteuil>", "la <table basse>", "l'<armoire>", "le troisième <tabouret> en partant de la droite",
    "la <dame> au chapeau", "le petit <garçon>", "le <lustre>", "l'<église>", "sa <moustache>", "le <sapin>",
    "la <trottinette>", "la <veste> de l'homme", "cette <chèvre>", "le <radiateur>", "le <vase> à gauche du lit",
    "la <lampe>", "le <rideau>", "la <tasse> blanche", "l'<étagère>", "le <coussin>", "la <poubelle>", "le <vélo>",
    "l'<horloge>", "le <bus>", "la <souris>", "ce <tapis>", "la <bouteille> sur la table", "cet <arbre>", "mon <sac>",
    "le <matelas>", "la <croix>", "une des <pommes>"]
  thing count=many: ["les <passants>", "toutes les <assiettes>", "les <volets>", "ces <câbles>",
    "le <bol> et la <cuillère>", "les <lampes>", "les <rideaux>", "les <tasses> blanches", "les <chevaux>",
    "tous les <cadres>", "les <bateaux>", "ces <cartons>", "les <bouteilles> sur la table", "mes <chaussures>",
    "les <tapis>", "les <arbres>", "les <fils électriques>"]
  thing count=2: ["les deux <oreillers>", "deux des <vaches>"]
  thing count=4: ["les quatre <chaises>"]
  thing count=6: ["les 6 <macarons>"]
  thing side=left: ["la <plante> de gauche", "le <cycliste> sur la gauche", "le <pouf> tout à gauche",
    "la <chaise> la plus à gauche", "le <carton> dans le coin gauche"]
  thing side=right: ["l'<immeuble> à droite", "la <valise> côté droit", "le <pouf> tout à droite",
    "la <chaise> la plus à droite", "le <tableau> de droite"]
  thing count=3: ["les trois <tabourets>"]
  thing count=5: ["les cinq <verres>"]
  ofthing: ["du <tracteur>", "de la <robe>", "de l'<abat-jour>", "du <tapis> rond", "de la <baignoire>", "du <canapé>",
    "de la <voiture>", "de l'<étagère>"]
  ofthing count=many: ["des <placards>", "de ses <yeux>", "des <rideaux>"]
  several: ["<chaises>", "<lampes>", "<chats>", "<bougies>", "<pommes>", "<coussins>", "<voitures>", "<bateaux>",
    "<moutons>", "<cadres>"]
  single: ["<chaise>", "<lampe>", "<tasse>", "<bougie>", "<pomme>", "<plante>", "<voiture>", "<bouteille>", "<vache>",
    "<valise>"]
  being: ["le <chiot>", "la <mariée>", "l'<enfant>", "le vieux <pêcheur>", "le <singe>", "la <danseuse>"]
  backdrop scope=background: ["l'<arrière-plan>", "le <ciel>", "le <fond>"]
  new: ["un <écureuil>", "un <canapé> en velours bleu", "de la <chantilly>", "une <bibliothèque>", "un <voilier>",
    "un grand <miroir>", "un <plaid> bien chaud", "un <moulin à vent>", "une <tarte aux pommes>",
    "une <applique> dorée", "le <fauteuil> de la deuxième image", "une <aquarelle> encadrée", "une <plante verte>",
    "un <tabouret>", "une <horloge>", "un <tapis> berbère", "un <parasol>", "une <suspension> en rotin",
    "une autre <chaise>", "un <oiseau>"]
  new count=2: ["deux <cygnes>", "2 <tables de chevet>", "deux autres <verres>"]
  new count=3: ["trois <bougies>"]
  new count=4: ["quatre <coussins> jaunes"]
  new count=5: ["cinq <cerfs-volants>"]
  new count=many: ["des <tulipes>", "quelques <nuages>", "un certain nombre de <ballons>", "une dizaine de <moutons>",
    "des <livres>", "plusieurs <oiseaux>", "quelques <bougies>", "plein de <fleurs>"]
  new count=6: ["six <œufs>"]
  other: ["un <renard>", "un <piano>", "une <voiture de course>", "un <ananas>", "un <château> en ruine",
    "des <coquelicots>", "une <commode> ancienne", "la <lampe> de l'image de référence"]
  garment: ["un <béret>", "un <nœud papillon>", "un <imperméable> jaune", "une <montre>"]
  scenery: ["un <désert>", "un <champ de lavande>", "une <rue> parisienne"]
  landmark: ["la cheminée", "la porte", "l'évier", "la rivière"]
  place: ["sur l'étagère", "à côté de {landmark}", "devant {landmark}", "au plafond", "à l'arrière-plan", "par terre",
    "à droite de {landmark}", "dans le coin", "sur la table", "au premier plan", "derrière {landmark}",
    "à gauche de {landmark}", "au milieu", "contre le mur", "dans le ciel"]
  place side=left: ["à gauche", "en haut à gauche", "sur la gauche", "dans le coin inférieur gauche", "tout à gauche",
    "côté gauche", "sur le bord gauche de la photo"]
  place side=right: ["sur la droite", "dans la partie droite de l'image", "à droite", "dans le coin supérieur droit",
    "tout à droite", "côté droit", "en bas à droite"]
  colour: ["rouge", "bleu marine", "jaune moutarde", "beige", "violet", "vert sapin", "noir et blanc", "turquoise"]
  material: ["chêne", "verre", "cuir", "béton", "laiton"]
  sign: ["le <panneau>", "l'<enseigne>", "l'<ardoise>", "le <t-shirt>"]
  text: ["SOLDES", "Bonne année", "Ne pas enlever", "Chez Lulu", "Sortie 12", "Ajoutez du sel"]
  style: ["aquarelle", "bande dessinée", "croquis au fusain", "tableau impressionniste", "manga", "vitrail"]
  picture: ["la photo", "l'image", "toute la scène", "la pièce", "cette chambre"]
  opening: ["s'il te plaît, ", "maintenant ", "stp ", "bon, ", "bonjour, ", "d'abord "]
  join: [" et ", ", puis ", ". ", ". Ensuite, ", " ; ", " et aussi ", ", ", ". Au passage, ", " puis ", " et ensuite ",
    ", et ", ". Et ", ". Après, ", ". Enfin, ", ", et en plus ", " et puis ", " & ", ". Par ailleurs, "]
  aside: [", ", ". ", " mais ", " et ", " ", ", par contre ", ", mais ", " ; ", " – ", ". Attention, ", ", et surtout ",
    ". En revanche, "]
  ending: [".", " !", ", s'il vous plaît.", ". Merci !", " svp"]
  raise: ["augmente", "monte", "renforce", "accentue", "pousse"]
  lower: ["diminue", "baisse", "réduis", "atténue", "abaisse"]
  upward: ["augmenter", "monter", "rehausser", "renforcer"]
  downward: ["diminuer", "baisser", "réduire", "atténuer"]
  lum: ["l'exposition", "la luminosité", "la clarté", "le niveau de lumière"]
  sat: ["la saturation", "l'intensité des couleurs", "la vivacité des teintes", "l'éclat des couleurs"]
  con: ["le contraste", "les contrastes", "le contraste global", "l'écart entre ombres et lumières"]
  acuity: ["la netteté", "le piqué", "la précision des détails", "la netteté des contours"]
  haze: ["le flou", "le floutage", "l'effet de flou", "le flou général"]
  bit: ["un peu", "légèrement", "nettement", "un poil"]
  bright: ["claire", "lumineuse", "éclairée", "illuminée"]
  dark: ["sombre", "obscure", "foncée", "ténébreuse"]
  warmish: ["chaude", "dorée", "orangée", "jaune", "ambrée"]
  coolish: ["froide", "bleutée", "glaciale", "bleue"]
  warmhue: ["le jaune", "l'orange", "l'ambre", "le doré"]
  coolhue: ["le bleu", "le cyan", "le bleu glacier", "les tons froids"]
  warmlamp: ["à la bougie", "avec des ampoules à incandescence", "en blanc chaud", "à la lueur d'un feu", "en 2700 K"]
  coollamp: ["au néon bleuté", "en blanc froid", "avec une lumière froide d'hiver", "d'un blanc clinique",
    "en 6500 K"]
  vivid: ["vives", "saturées", "éclatantes", "intenses", "criardes"]
  pale: ["pâles", "ternes", "délavées", "fades", "désaturées"]
  punchy: ["contrastée", "dure en contraste", "tranchée dans ses tons", "forte en contraste"]
  flat: ["plate", "molle en contraste", "douce en contraste", "faible en contraste"]
  crisp: ["nette", "piquée", "précise", "définie"]
  fuzzy: ["floue", "floutée", "brouillée", "trouble"]
  masc: ["le <parapluie>", "ce <conteneur> vert", "le <banc> de pierre", "son <manteau>", "le <ventilateur>",
    "le <buffet>", "le <scooter>", "le <seau> en plastique", "l'<arrosoir>"]
  masc side=left: ["le <poteau> de gauche", "le <guéridon> qui est à gauche"]
  masc side=right: ["le <coffre> de droite", "le <cactus> sur la droite"]
  fem: ["la <brouette>", "cette vieille <barque>", "la <banquette>", "sa <casquette>", "la <bouilloire> en inox",
    "cette <carafe>", "la <camionnette>", "la <planche à repasser>", "l'<échelle>"]
  fem side=left: ["la <chaise longue> de gauche", "la <corbeille> qui dépasse à gauche"]
  fem side=right: ["la <glacière> de droite", "la <jardinière> contre le bord droit"]
  mascs: ["<verres>", "<coussins>", "<canards>", "<tableaux>", "<bateaux>", "<lampions>", "<paniers>", "<panneaux>"]
  fems: ["<chaises>", "<bouteilles>", "<poules>", "<serviettes>", "<motos>", "<tasses>", "<caisses>", "<citrouilles>"]
  tothing: ["au <bureau>", "à la <bicyclette>", "au <portail>", "à la <commode> ancienne", "à sa <veste>",
    "au <voilier>", "à l'<escabeau>"]
  shot: ["la prise de vue", "la vue", "la capture", "la photographie", "l'épreuve", "cette prise", "la diapo",
    "l'illustration"]
  frame: ["le cliché", "le visuel", "le rendu", "le fichier", "le scan", "ce portrait", "le tirage", "l'instantané"]
  room: ["le studio", "la véranda", "la salle à manger", "le grenier", "l'entrée", "l'atelier", "la piaule", "le loft",
    "la boutique", "la salle de bains"]
  person: ["ma belle-mère", "mon patron", "une cliente", "mon neveu", "la propriétaire", "ma compagne",
    "un ami d'enfance", "la graphiste"]
  purpose: ["l'annonce de l'appart", "un calendrier mural", "la carte du restaurant", "mon profil LinkedIn",
    "nos cartes de vœux", "le catalogue d'automne", "un exposé au collège", "la pochette de l'album"]
  deadline: ["vendredi", "demain matin", "ce soir", "la rentrée", "la fin du mois", "midi"]
  amount: ["10", "15", "20", "25", "40", "60"]
  preamble: ["c'est pour {purpose}, donc ", "c'est {person} qui me la réclame, alors ",
    "je compte l'offrir à {person}. ", "je prépare {purpose} : ", "je vends mon vélo sur Leboncoin, du coup ",
    "on loue le gîte cet été, c'est pourquoi ", "elle sera tirée en grand format, par conséquent ",
    "elle ira dans un cadre en bois au-dessus du piano. ", "on l'a prise à Chamonix en plein hiver. ",
    "ma fille fête ses six ans samedi – ", "je l'ai retrouvée dans une boîte à chaussures chez ma tante. ",
    "je t'explique : la boulangerie ouvre au printemps, et donc ", "bravo pour la précédente ! Cette fois, ",
    "nickel, c'est exactement ça. ", "tu tiens le bon bout ; ", "trop stylé, franchement. ", "c'est ben beau, merci. ",
    "on y est presque : ", "j'adore le bleu de la mer sur celle-ci. ", "la robe rouge est très réussie. ",
    "deux bricoles : ", "trois modifs rapides : ", "une seule demande : ", "liste des retouches : ",
    "dernier point et je te laisse tranquille : ", "deuxième série de corrections - ", "commande n° 4 : ",
    "compte rendu de mon appel avec {person} : ", "je suis nul sur Photoshop, alors ",
    "j'ai passé l'après-midi à me battre avec l'ordi. ",
    "je suis agente immobilière et celle-ci va en vitrine, d'où ma demande : ",
    "je tiens une boutique de bougies et de savons ; ", "comme l'imprimeur se charge du texte, ",
    "le dépliant sort sur papier mat, voilà pourquoi ", "puisque ce sera mon fond d'écran, ",
    "vu que le magazine boucle {deadline}, ", "il pleut et j'ai du temps devant moi, alors voilà : ",
    "c'est mon seul souvenir de ce voyage. ",
    "mon chien est mort l'automne dernier et je tiens beaucoup à cette photo. ",
    "mon beau-frère l'a faite avec son téléphone. ", "on se marie en juin et on en est aux faire-part, bref, ",
    "ça va faire tellement plaisir à {person} : ", "honnêtement, je l'aime bien, cette photo. ",
    "pas mal du tout, mais ", "dans l'ensemble je suis ravie ; cela dit, ", "je chipote peut-être, mais ",
    "j'en ai discuté avec {person} et on est d'accord : ", "je vais la faire floquer sur un t-shirt blanc, donc ",
    "elle paraîtra page douze, à côté de la recette du clafoutis. ",
    "c'est la miniature d'une vidéo sur les potagers – ",
    "je participe au concours d'affiches de la mairie, dans cette optique ",
    "on est en plein travaux et on cherche des idées. ", "on vient d'emménager dans un tout petit deux-pièces ; ",
    "j'enseigne en CP et elle servira pour une fiche de lecture. ",
    "papi ne lit plus mais il raffole des photos, alors ", "contexte : c'est pour {purpose}. ",
    "objet : photo de la remise des diplômes. ", "désolé d'insister, ",
    "Madame, Monsieur, je vous écris de la part du maire. ", "entre deux cafés, vite fait : ",
    "il faisait un froid de canard ce jour-là, que de souvenirs. ", "c'était en août, en pleine canicule. ",
    "le fichier est gros, j'espère qu'il passera. ", "le but est de surprendre {person}, et pour ça ",
    "avant que je l'envoie sur le groupe de la famille, ", "en prévision des soldes de janvier, ",
    "petite précision, ce sera pour {purpose}. Donc, ", "elle finira sur un mug au nom du club ; dès lors, ",
    "le logo et le titre sont déjà validés. ", "je collectionne les cartes postales de trains et c'est ma préférée - ",
    "merci pour ta patience avec le canapé. ",
    "le vert a toujours été la couleur fétiche de maman, c'est drôle. Enfin bref, "]
  afterthought: [", c'est pour {purpose}", ", parce que je veux la montrer à {person}", ". C'est {person} qui y tient",
    " (ça servira pour {purpose})", ". Il me la faut pour {deadline}", " (idéalement avant {deadline})",
    ". C'est assez urgent", ", rien ne presse, quand tu as un moment", ". C'est faisable ?",
    ", tu crois que c'est jouable ?", ". Ça se rattrape ?", ". Y a-t-il moyen d'arranger ça ?",
    ", ou c'est trop demander ?", " (si ce n'est pas trop de boulot)", ", tu vois ce que je veux dire ?",
    ", d'accord ?", ". Tu peux me dépanner ?", ", et que ça fasse naturel", ", ni vu ni connu",
    ". Il faut qu'on y croie", ", avec doigté", " (pas de travail bâclé)", ". Prends le temps qu'il faudra",
    ", comme le ferait un pro", ". Je ne plaisante pas", ", coûte que coûte", ". C'est capital", " (c'est la priorité)",
    ". Mille mercis d'avance", ", je t'en serais très reconnaissante", ". T'es un chef", ". Bien cordialement",
    ", et pardon pour le dérangement", ". Dans l'attente de votre retour", ", car je vais la faire agrandir en A3",
    ". Elle sera imprimée sur toile", " (tirage prévu sur papier brillant)",
    ", vu que l'imprimerie ferme à seize heures", ". J'écrirai la légende moi-même",
    " (la maquettiste s'occupe du gros titre)", ", j'aimerais l'avoir dans mon portefeuille",
    ". C'est pour un petit aimant de frigo", ", histoire de l'accrocher dans le couloir au printemps",
    ". Elle servira pour la campagne d'hiver", " (c'est un souvenir de l'été dernier)",
    ", puisqu'on met la maison en vente à l'automne", ". J'ai déjà acheté un cadre doré",
    ", elle rejoindra l'album à couverture bleue", " (mon imprimante couleur remarche enfin)",
    ". C'est pour les noces d'argent de mes parents", ", que j'arrive enfin à vendre cette voiture",
    ". Mon chat te dira merci", " – c'est une surprise d'anniversaire", " - j'ai essayé, pas moyen",
    " ; je ne sais pas le faire sur mon portable", ", on a une grosse réunion demain au bureau",
    ". Ensuite elle part sur mon blog de cuisine", " (tu connais {person})", ", comme ça je l'envoie avec les fleurs",
    ". Et ce sera bon pour moi", ", juste par curiosité", ". Si c'est réussi, je te paie un café"]
  proviso: ["sans bouger [T {thing}]", "sans abîmer [T {thing}]", "sans enlever [T {thing}]", "sans rogner [T {thing}]",
    "sans que [T {masc}] disparaisse", "de sorte que [T {fem}] reste à sa place", "tout en conservant [T {thing}]",
    "en évitant de masquer [T {thing}]", "sans toucher [T {tothing}]"]
  proviso scope=whole: ["sans déplacer les meubles", "sans réaménager la pièce", "sans rien ajouter ni retirer",
    "sans toucher à l'agencement", "sans que la disposition du mobilier ne change",
    "en laissant chaque meuble à sa place", "de façon que l'aménagement reste le même",
    "tout en préservant le mobilier et la déco", "avec les meubles exactement là où ils sont",
    "sans rien changer de place", "sans remplacer aucun meuble", "sans recadrer", "le reste demeurant inchangé",
    "sans perdre aucun autre objet", "en veillant à ne pas bouleverser la composition", "sans la rendre {comparative}",
    "sans que la photo devienne {comparative}", "sans modifier {aspect}", "tout en gardant {aspect}",
    "sans {upward} {the_raised}", "sans ajouter de lampes", "avec {same_aspect} qu'avant"]
  proviso scope=background: ["sans retoucher [T le <fond>]", "en laissant [T l'<arrière-plan>] intact"]
  proviso_after: [" ", ", "]
  proviso_before: [", "]
  comparative action=brighten: ["plus claire", "plus {bright}", "moins {dark}"]
  comparative action=darken: ["plus sombre", "plus {dark}", "moins {bright}"]
  comparative action=warm: ["plus chaude", "plus {warmish}", "moins {coolish}"]
  comparative action=cool: ["plus froide", "plus {coolish}", "moins {warmish}"]
  comparative action=saturate: ["plus saturée", "plus colorée", "moins délavée"]
  comparative action=desaturate: ["moins saturée", "plus délavée", "moins colorée"]
  comparative action=raise_contrast: ["plus contrastée", "plus {punchy}", "moins {flat}"]
  comparative action=lower_contrast: ["moins contrastée", "plus {flat}"]
  comparative action=sharpen: ["plus nette", "plus {crisp}", "moins {fuzzy}"]
  comparative action=blur: ["plus floue", "plus {fuzzy}", "moins {crisp}"]
  excess action=brighten: ["sombre", "{dark}", "sous-exposée"]
  excess action=darken: ["claire", "lumineuse", "surexposée"]
  excess action=warm: ["froide", "{coolish}"]
  excess action=cool: ["chaude", "jaune", "{warmish}"]
  excess action=saturate: ["terne", "délavée", "fade"]
  excess action=desaturate: ["saturée", "criarde"]
  excess action=raise_contrast: ["plate", "{flat}"]
  excess action=lower_contrast: ["contrastée", "{punchy}"]
  excess action=sharpen: ["floue", "{fuzzy}"]
  raised action=brighten: ["luminosité", "lumière", "clarté"]
  raised action=warm: ["chaleur", "tons chauds"]
  raised action=saturate: ["saturation", "couleur", "vibrance"]
  raised action=raise_contrast: ["contraste", "contraste global"]
  raised action=sharpen: ["netteté", "piqué"]
  raised action=blur: ["flou", "floutage"]
  raised action=cool: ["froideur", "tons froids"]
  lowered action=darken: ["luminosité", "lumière", "clarté"]
  lowered action=cool: ["chaleur", "tons chauds"]
  lowered action=desaturate: ["saturation", "couleur", "vibrance"]
  lowered action=lower_contrast: ["contraste", "contraste global"]
  lowered action=blur: ["netteté", "piqué"]
  lowered action=sharpen: ["flou", "floutage"]
  lowered action=warm: ["froideur", "tons froids"]
  the_raised action=brighten: ["{lum}", "la luminosité"]
  the_raised action=warm: ["la chaleur", "les tons chauds"]
  the_raised action=saturate: ["{sat}", "la saturation"]
  the_raised action=raise_contrast: ["{con}", "le contraste"]
  the_raised action=sharpen: ["{acuity}", "la netteté"]
  the_raised action=blur: ["{haze}", "le flou"]
  the_raised action=cool: ["les tons froids", "la froideur de la lumière"]
  the_lowered action=darken: ["{lum}", "la luminosité"]
  the_lowered action=cool: ["la chaleur", "les tons chauds"]
  the_lowered action=desaturate: ["{sat}", "la saturation"]
  the_lowered action=lower_contrast: ["{con}", "le contraste"]
  the_lowered action=blur: ["{acuity}", "la netteté"]
  the_lowered action=sharpen: ["{haze}", "le flou"]
  the_lowered action=warm: ["les tons froids", "la froideur de la lumière"]
  aspect action=keep: ["{lum}", "{sat}", "{con}", "{acuity}", "la balance des blancs", "les couleurs",
    "la température de couleur", "l'éclairage", "les ombres", "l'ambiance lumineuse"]
  same_aspect action=keep: ["la même exposition", "les mêmes couleurs", "le même contraste",
    "la même balance des blancs", "la même netteté", "la même saturation", "le même éclairage"]
  together scope=whole: ["rends {picture} {comparative}| et |{comparative}", "{comparative}| et |{bit} {comparative}",
    "je la veux {comparative}|, |{comparative}| et |{comparative}",
    "{shot} devrait être {comparative}| mais |{comparative}",
    "peux-tu rendre la pièce à la fois {comparative}| et |{comparative} ?",
    "non seulement {comparative}|, mais aussi |{comparative}", "{shot} est trop {excess}| et |trop {excess}",
    "trop {excess}|, |trop {excess}", "la photo est sortie {excess}| et |{excess}, corrige ça",
    "{raise} {the_raised}| et |{the_raised}", "{lower} {bit} {the_lowered}| ainsi que |{the_lowered}",
    "{upward} {raised}|, |{raised}| et |{raised}", "moins de {lowered}| et |de {lowered}",
    "plus de {raised}|, |moins de {lowered}", "{shot} manque de {raised}| et |de {raised}",
    "une version {comparative}| avec |davantage de {raised}", "{same_aspect}|, juste |{comparative}",
    "{comparative}|, mais |avec {same_aspect}"]
orders:
  add: ["ajoute [N {new}] [P {place}]", "rajouter [N {new}]", "il manque [N {new}] [P {place}]",
    "[P {place}], je verrais bien [N {new}]", "il faudrait [N {new}] [P {place}]", "et s'il y avait [N {new}] ?",
    "pourriez-vous placer [N {new}] [P {place}]", "fais porter [N {garment}] à [T la <fillette>]",
    "[T {being}] devrait avoir [N {garment}]", "mets-moi [N {new}] [P {place}]", "j'aimerais qu'on voie [N {new}]",
    "avec [N {new}] en plus", "accroche [N un <tableau>] [P au mur]", "ajoutte [N un \"<hibou>\"]",
    "[N {new}] à insérer [P {place}]", "pose [N {new}] [P {place}]", "installez [N {new}] [P {place}]",
    "glisse [N {new}] [P {place}]", "incruste [N {new}]", "tu pourrais caser [N {new}] [P {place}] ?",
    "fais apparaître [N {new}] [P {place}]", "agrémente {picture} avec [N {new}]",
    "intègre [N {new}] [P {place}] pour que ça fasse moins vide", "que dirais-tu d'[N une {single}] [P {place}] ?",
    "j'ai envie de voir [N {new}] [P {place}]", "prévoir [N {new}] [P {place}]", "colle-moi [N {new}] [P {place}]",
    "fous [N {new}] [P {place}]", "balance [N {new}] [P {place}]", "flanque [N {new}] [P {place}]",
    "greffe [N {new}] à {shot}", "sur un nouveau calque, monte [N {new}] [P {place}]",
    "incorporer par photomontage [N {new}]", "sors de ton chapeau [N {new}] [P {place}]",
    "trouve une petite place pour [N {new}]", "niche [N {new}] [P {place}]", "cale [N {new}] [P {place}]",
    "fais surgir [N {new}] [P {place}]", "je ne dirais pas non à [N un <hamac>]", "équipe {room} avec [N {new}]",
    "invite [N {new}] dans le décor", "enfile [N {garment}] [T au <bonhomme de neige>]",
    "tu vois [P le rebord de la fenêtre] ? Dépose-y [N {new}]",
    "[P le balcon] fait tristounet, garnis-le avec [N {new}]", "il reste de la place [P {place}] ; loges-y [N {new}]",
    "regarde [P {place}] : c'est là que je veux [N {new}]", "[P ce mur] est tout nu, orne-le d'[N une <tapisserie>]",
    "repère [T {being}] et passe-lui [N {garment}]", "[T le <gamin>] est tête nue, coiffe-le d'[N un <bonnet>]",
    "[P la pelouse] est déserte, plantes-y [N un <cerisier>]",
    "il n'y a rien [P {place}], et ma femme y voudrait [N {new}]",
    "j'aime bien [P la terrasse], mais complète-la avec [N {new}]",
    "il manque un truc à [T la <mariée>] : offre-lui [N un <diadème>]"]
  add count=1: ["ajoute [N encore une {single}]", "mets [N une deuxième {single}] à côté", "[N une {single}] de plus",
    "il y a deux [N {several}], j'en veux trois", "rajoutes-en une autre, de [N {single}]",
    "[N un <canard>] supplémentaire [P {place}]", "je compte quatre [N {fems}] ; il en faut cinq",
    "ces [N {mascs}], remets-m'en un de plus", "j'adore les [N {fems}], adjoins-leur une petite sœur",
    "[N une {single}] en rab"]
  add count=2: ["passe de deux [N {several}] à quatre", "on a trois [N {mascs}] et il en faudrait deux autres"]
  add count=3: ["aligne [N trois {fems}] de plus"]
  add count=many: ["sème [N des {fems}] [P un peu partout]"]
  add side=left: ["[P le côté gauche] est dégarni, meuble-le avec [N {new}]"]
  add side=right: ["[P l'angle droit de l'image] est libre ; comble-le avec [N {new}]"]
  remove: ["enlève [T {thing}]", "supprimez [T {thing}]", "efface [T {thing}] de {picture}", "vire-moi [T {thing}]",
    "je ne veux plus [T {ofthing}]", "[T {thing}] doit disparaître", "[T {thing}] n'a rien à faire là",
    "la même sans [T {thing}]", "tu peux retirer [T {thing}] ?", "suppression [T {ofthing}]", "[T {thing}] : à gommer",
    "suprime [T le <filigrane>]", "ôte [T le <journal>] [P du bureau]", "fais en sorte qu'on ne voie plus [T {thing}]",
    "pas de [T <lumière> murale]", "débarrasse-moi [T {ofthing}]", "fais sauter [T {thing}]", "dégage [T {thing}]",
    "[T {being}] gâche la photo", "je me passerais bien [T {ofthing}]", "merci d'éliminer [T {thing}]",
    "fais disparaître [T {thing}] pour l'annonce", "[T {being}] est de trop", "on peut se passer [T {ofthing}]",
    "exit [T {thing}]", "sors [T {thing}] du cadre", "zappe [T {thing}]", "dézingue [T {thing}]", "bazarde [T {thing}]",
    "escamote [T {thing}]", "fais partir [T {thing}] au tampon de duplication",
    "un coup de correcteur pour effacer [T {thing}]", "[T {thing}], à la trappe", "dis adieu [T {tothing}]",
    "que [T {masc}] se volatilise", "évacue [T {thing}] de {shot}", "fais comme si [T {fem}] n'avait jamais existé",
    "délivre-moi [T {ofthing}]", "raye [T {thing}] de la carte", "ouste, [T {thing}]", "fais une croix sur [T {thing}]",
    "tu vois [T {masc}] ? Gomme-le", "[T {fem}] fait tache, alors vire-la", "[T {masc}] s'est incrusté ; éjecte-le",
    "repère [T {fem}] et supprime-la", "ma sœur déteste [T {masc}], enlève-le-lui de la photo",
    "j'ai oublié de ranger [T {fem}]. Efface-la", "ce qui me chiffonne, c'est [T {masc}] : ôte-le",
    "il y a [T {fem}] et je n'en veux pas", "détoure [T {masc}] et mets-le à la poubelle"]
  remove count=many: ["[T les <cartons>], enlève-les jusqu'au dernier", "retire [T chaque {single}] sans exception",
    "il ne doit rester [T aucune {single}]", "[T les <voitures>], supprime-les toutes",
    "fais table rase de [T tous les {mascs}]", "balaie [T le moindre <mégot>]",
    "il y a [T des {fems}] partout ; n'en laisse pas une", "[T les {mascs}] gênent, dégomme-les tous"]
  remove count=2: ["il y a [T deux {fems}] en trop, retire-les"]
  remove count=3: ["liquide [T les trois {mascs}]"]
  remove side=left: ["des deux [T {fems}], jette celle de gauche"]
  remove side=right: ["il y a deux [T {mascs}] ; chasse celui de droite"]
  replace: ["remplace [T {thing}] par [N {other}]", "à la place [T {ofthing}], mets [N {other}]",
    "[N {other}] au lieu [T {ofthing}]", "transformez [T {thing}] en [N {other}]", "[T {thing}] devient [N {other}]",
    "échange [T {thing}] contre [N {other}]", "fais-en [N {other}]", "et si [T {being}] était [N {other}] ?",
    "je préférerais [N {other}] plutôt que [T {thing}]", "[T {thing}] doit être remplacé par [N {other}]",
    "change [T le <chat>] en [N <lapin>]", "remplacer [T {backdrop}] par [N {scenery}]",
    "il faut que [T {backdrop}] soit [N {scenery}]", "[T {thing}] laisse place à [N {other}]",
    "ramplace [T {thing}] avec [N {other}]", "troque [T {thing}] contre [N {other}]",
    "substitue [N {other}] à [T la {single}]", "change [T {thing}] pour [N {other}]",
    "mets plutôt [N {other}] là où se trouve [T {being}]", "métamorphose [T {thing}] en [N {other}]",
    "[N {other}] en remplacement [T {ofthing}]", "[T {being}] doit céder la place à [N {other}]",
    "je verrais mieux [N {other}] que [T {thing}]", "pas [T {thing}], mais [N {other}]",
    "fais [T {ofthing}] [N {other}]", "pourriez-vous convertir [T {thing}] en [N {other}] ?",
    "le client veut [N {other}] en lieu et place [T {ofthing}]", "[T {thing}] : à échanger avec [N {other}]",
    "au lieu [T {ofthing}], j'imagine [N {other}]", "fais valser [T {thing}] pour mettre [N {other}] à la place",
    "switche [T {thing}] pour [N {other}]", "abandonne [T {thing}] au profit d'[N une {single}]",
    "mets [T {thing}] à la retraite et prends [N {other}] à la place", "[N {other}] prend le relais [T {ofthing}]",
    "[N {other}] succédera [T {tothing}]", "mue [T {thing}] en [N {other}]",
    "d'un coup de baguette, change [T {being}] en [N {other}]", "[T {masc}] s'efface devant [N {other}]",
    "reconvertis [T {thing}] en [N {other}]", "que [T {being}] se réincarne en [N {other}]",
    "si seulement [T {fem}] était [N {other}]", "oublie [T {thing}], ce sera [N {other}]",
    "remplissage génératif sur [T {thing}] pour obtenir [N {other}]", "swap [T {ofthing}] contre [N {other}]",
    "détoure [T {backdrop}] et colle à sa place [N {scenery}]", "bye bye [T {masc}], bonjour [N {other}]",
    "en échange [T {ofthing}], donne-moi [N {other}]", "tu vois [T {fem}] ? Transforme-la en [N {other}]",
    "[T {masc}] a fait son temps ; substitue-lui [N {other}]", "prends [T {fem}] et fais d'elle [N {other}]",
    "mon associé ne supporte pas [T {masc}], échange-le contre [N {other}]",
    "pour l'instant c'est [T {fem}], mais ce devrait être [N {other}]",
    "trouve [T {masc}] et qu'il devienne [N {other}]", "[T {fem}] ne colle pas. À sa place, je vois [N {other}]",
    "je me suis trompé avec [T {masc}] : il fallait [N {other}]",
    "sélectionne [T {fem}] et régénère-la sous la forme d'[N un <piano>]"]
  replace count=many: ["que [T chacune des {fems}] devienne [N {other}]",
    "[T les {mascs}] ne vont pas ; remplace-les tous par [N des <bonsaïs>]"]
  replace count=2: ["il y a [T deux {mascs}], non ? Change-les en [N <pingouins>]"]
  replace count=4: ["transmute [T les quatre {fems}] en [N <tonneaux>]"]
  replace side=left: ["des deux [T {mascs}], celui de gauche doit devenir [N {other}]"]
  replace side=right: ["il y a plusieurs [T {fems}] ; troque celle de droite contre [N {other}]"]
  recolour: ["repeins [T {thing}] en [N {colour}]", "mets [T {thing}] en [N {colour}]",
    "rends [T {thing}] [N {colour}]", "change la couleur [T {ofthing}] en [N {colour}]",
    "[T {thing}] devrait être en [N {material}]", "fais passer [T {thing}] du blanc au [N {colour}]",
    "je voudrais [T {thing}] en [N {material}]", "[T {thing}] -> [N {colour}]",
    "ça donnerait quoi, [T {thing}] en [N {colour}] ?", "du [N {colour}] pour [T {thing}]",
    "que [T la <nappe>] soit [N à rayures]", "colorie [T {backdrop}] en [N {colour}]",
    "donne un aspect [N {material}] à [T la <façade>]", "teindre [T la <barbe> du monsieur] en [N roux]",
    "remplace la couleur [T {ofthing}] par du [N {colour}]", "passe [T {thing}] en [N {colour}]",
    "un coup de peinture [N {colour}] sur [T {thing}]", "teinte [T {thing}] en [N {colour}]",
    "retapisse [T le <fauteuil>] en [N velours vert]", "je verrais bien [T {thing}] en [N {colour}]",
    "essaie [T {thing}] en [N {material}]", "peignez [T {thing}] en [N {colour}] pour aller avec le reste",
    "refais [T {thing}] en [N {material}]", "[T {thing}], plutôt en [N {colour}]",
    "recolorer [T {thing}] en [N {colour}]", "on part sur du [N {colour}] pour [T {thing}]",
    "habille [T {thing}] de [N {material}]", "nouvelle teinte [T {ofthing}] : [N {colour}]",
    "tu peux décliner [T {thing}] en [N {colour}] ?", "laque [T {thing}] en [N {colour}]",
    "badigeonne [T {thing}] de [N {colour}]", "file une couche de [N {colour}] [T {tothing}]",
    "fais virer [T {thing}] au [N {colour}]", "avec teinte/saturation, amène [T {thing}] au [N {colour}]",
    "bombe [T {thing}] en [N {colour}]", "revêts [T {thing}] de [N {material}]", "relooke [T {thing}] en [N {colour}]",
    "chromie [T {ofthing}] à basculer en [N {colour}]", "le [N {colour}] irait à merveille [T {tothing}]",
    "je rêve [T {ofthing}] en [N {material}]", "retexture [T {thing}] en [N {material}]",
    "que [T {masc}] arbore du [N {colour}]", "sors-moi [T {thing}] dans le coloris [N {colour}]",
    "mise sur le [N {colour}] pour [T {thing}]", "peinture [T la <clôture>] en [N blanc]",
    "ripoline [T {thing}] en [N {colour}]", "tu vois [T {masc}] ? Peins-le en [N {colour}]",
    "[T {fem}] me plaît, mais je la préfère en [N {colour}]",
    "isole [T {masc}] et attribue-lui la couleur [N {colour}]", "[T {fem}] est marron ; fais-la [N {colour}]",
    "mon fils a choisi [T {masc}], mais il le veut [N {colour}]",
    "[T {masc}] fait plastique. Refais-le en [N {material}]",
    "attrape [T {fem}] et trempe-la dans la peinture [N {colour}]",
    "quant [T {tothing}], sa couleur doit être le [N {colour}]", "voici [T {fem}] : imagine-la en [N {material}]",
    "[T {masc}] jure avec le reste, colore-le-moi en [N {colour}]"]
  recolour count=many: ["uniformise [T toutes les {fems}] en [N {colour}]",
    "[T les {mascs}] sont dépareillés ; passe-les tous en [N {colour}]"]
  recolour count=2: ["regarde [T les deux {fems}] : je les veux en [N {material}]"]
  recolour count=3: ["lasure [T les trois {mascs}] en [N acajou]"]
  recolour side=left: ["des deux [T {fems}], celle de gauche sera [N {colour}]"]
  recolour side=right: ["il y a deux [T {mascs}] ; barbouille celui de droite de [N {colour}]"]
  alter: ["fais [N rire] [T {being}]", "[T {being}] doit [N lever la tête]", "[N ferme] [T la <fenêtre>]",
    "[N agrandis] [T {thing}]", "déplace [T {thing}] [N vers le centre]", "j'aimerais que [T {being}] [N s'allonge]",
    "rends [T {being}] [N triste]", "[T {thing}] en [N plus petit]", "est-ce que [T {being}] pourrait [N courir] ?",
    "[N allume] [T la <bougie>]", "montre [T {being}] [N de profil]", "donne [N un air surpris] à [T la <femme>]",
    "[N redresse] [T {thing}]", "[N étire] [T {masc}] [N en hauteur]", "que [T {being}] [N fasse un clin d'œil]",
    "[N rajeunis] [T le <monsieur>]", "pousse [T {thing}] [N un mètre en arrière]",
    "[T {fem}] est debout ; mets-la [N couchée]", "fais [N fondre] [T la <glace>]",
    "si seulement [T {being}] [N faisait coucou]", "réduis [T {masc}] [N en morceaux]"]
  write: ["écris « [Q {text}] » sur [T {sign}]", "[T {sign}] doit afficher \"[Q {text}]\"",
    "remplace le mot \"fermé\" par \"[Q {text}]\"", "sur [T {sign}], on devrait lire [Q {text}]",
    "ajoute l'inscription « [Q {text}] » [P {place}]", "modifier le texte [T du <badge>] en \"[Q {text}]\"",
    "marque [Q {text}] [P en bas]"]
  restyle scope=whole: ["transforme {picture} en [N {style}]", "façon [N {style}]", "la même scène [N en automne]",
    "fais comme si c'était [N la nuit]", "je veux un rendu [N années 70]", "il faudrait qu'[N il neige]",
    "passe {picture} en [N sépia]", "réinterprète {shot} en [N {style}]", "donne-lui un look [N cyberpunk]",
    "on doit croire à [N une gravure du XIXe]", "situe la scène [N en plein printemps]",
    "revisite {frame} à la sauce [N {style}]", "que tout soit en [N pâte à modeler]",
    "esthétique [N film des années 80]", "transpose le tout [N un jour de brouillard]"]
  describe scope=whole: ["un cheval qui galope sur la plage", "photo d'une femme aux bras croisés",
    "trois enfants autour d'un gâteau", "un salon lumineux avec du parquet", "un chat roux, endormi",
    "le train entre en gare", "portrait d'un homme barbu"]
  keep: ["ne touche pas à [T la <cheminée>]", "ne supprime surtout pas [T {thing}]", "en gardant [T {thing}]",
    "[T {being}] ne bouge pas", "garde le même éclairage", "laisse [T {thing}] tel quel", "on garde [T {thing}]",
    "veille à préserver [T {thing}]", "sans déplacer [T {thing}]", "[T {masc}], c'est sacré",
    "bas les pattes sur [T {thing}]", "fiche la paix [T {tothing}]", "[T {fem}] reste dans son jus",
    "protège [T {thing}] avec un masque"]
  keep scope=whole: ["sans rien changer d'autre", "le reste ne change pas", "conservez tout le reste",
    "touche à rien d'autre", "le reste me va très bien", "la déco doit rester en l'état", "pas touche aux couleurs",
    "un point c'est tout, aucune autre retouche", "ailleurs, pas un pixel ne bouge", "pour le reste, copie conforme",
    "à part ça, statu quo", "ne change pas {aspect}", "ne modifiez pas {aspect}", "conserve {aspect}",
    "ne la rends pas {comparative}", "l'image ne doit pas devenir {comparative}", "ne baisse pas {the_lowered}",
    "n'ajoute aucune lampe", "pas de nouvelle source de lumière", "garde {same_aspect}"]
  keep scope=background: ["[T l'<arrière-plan>] reste identique", "sans modifier [T le <fond>]",
    "ne bidouille pas [T le <fond>]", "[T le <décor> derrière], on n'y touche pas", "épargne [T l'<arrière-plan>]"]
  brighten scope=whole: ["éclaircis {picture}", "c'est trop sombre", "plus de lumière du jour",
    "rends {picture} moins sombre", "on n'y voit rien, tellement c'est noir",
    "{raise} {lum}", "il faudrait {upward} {bit} {lum}", "rends l'image {bit} plus {bright}",
    "je veux la pièce moins {dark}", "la photo est trop {dark}", "la scène n'est pas assez {bright}",
    "remonte l'expo d'un diaph", "la photo est complètement bouchée", "donne un coup de lumière à l'ensemble",
    "on devine à peine les gens dans cette obscurité", "le cliché est sous-exposé",
    "pourriez-vous l'éclaircir d'un cran ?", "il la faut plus claire pour l'impression",
    "sors {picture} de la pénombre", "ça gagnerait à être plus lumineux", "expo à corriger vers le haut",
    "il fait noir comme dans un four", "ça manque cruellement de lumière", "inonde la pièce de lumière naturelle",
    "on se croirait dans une cave", "mets le variateur à fond", "laisse entrer le jour pour agrandir l'espace",
    "les lampes doivent éclairer plus fort", "illumine-moi ce salon", "éclaire la cuisine jusque dans les recoins",
    "je rêve d'une ambiance claire et aérée", "monter l'éclairage", "ces loupiotes n'éclairent rien",
    "chasse l'obscurité de ce couloir", "le séjour ne reçoit pas assez de jour", "+1 IL sur {shot}", "expo +0,7",
    "luminosité +{amount}", "ouvre de deux diaphs", "débouche les ombres et remonte les tons moyens",
    "tire la courbe vers le haut", "décale l'histogramme vers les hautes lumières", "dédensifie {frame}", "éclaire-la",
    "éclaircir", "traite-la en high key", "{shot} est sous-ex", "dans {room}, on avance à tâtons",
    "allume en grand dans {room}", "on y voit que dalle, envoie de la lumière",
    "j'ai posé trop court ; compense l'exposition", "{frame} est sorti tout sombre. Relève-le", "que la lumière soit",
    "que {room} regorge de lumière", "{shot} est enterrée dans le noir, déterre-la",
    "curseur de luminosité vers le plus", "illumine {room}", "éclaircis {room}", "ensoleille {room}",
    "intensifie l'éclairage", "ravive la lumière", "surexpose un peu {shot}", "accrois {lum}", "dissipe la pénombre"]
  brighten: ["éclaire davantage [T son <visage>]"]
  darken scope=whole: ["assombrir {picture}", "tamise les lumières", "c'est surexposé", "diminue la luminosité",
    "un peu moins clair",
    "{lower} {lum}", "il faudrait {downward} {bit} {lum}", "rends l'image {bit} plus {dark}",
    "je veux la pièce moins {bright}", "la photo est trop {bright}", "la scène n'est pas assez {dark}",
    "descends l'expo d'un diaph", "la photo est complètement cramée", "retire de la lumière à l'ensemble",
    "on devine à peine les gens tant c'est éblouissant", "le cliché a pris trop de lumière",
    "pourriez-vous la foncer d'un cran ?", "il la faut plus dense pour l'impression, elle est trop claire",
    "noie {picture} dans l'ombre", "ça gagnerait à être plus sombre", "expo à corriger vers le bas",
    "cette clarté fait mal aux yeux", "obscurcis le tout", "plonge la pièce dans la pénombre",
    "on se croirait sous les projecteurs d'un stade", "mets le variateur au minimum",
    "laisse entrer moins de jour pour la sieste", "les lampes doivent éclairer moins fort", "assombris-moi ce salon",
    "mets l'éclairage en veilleuse", "je rêve d'une ambiance sombre et feutrée", "baisser l'éclairage",
    "ces spots sont aveuglants", "laisse l'obscurité gagner ce couloir", "le séjour reçoit beaucoup trop de jour",
    "-1 IL sur {shot}", "expo -0,7", "luminosité -{amount}", "ferme de deux diaphs",
    "enterre les hautes lumières et descends les tons moyens", "tire la courbe vers le bas",
    "décale l'histogramme vers les ombres", "densifie {frame}", "fonce-la", "obscurcir", "traite-la en low key",
    "{shot} est surex", "dans {room}, il faut des lunettes de soleil tant c'est éclairé",
    "éteins la moitié des lumières dans {room}", "ça arrache les yeux, coupe de la lumière",
    "j'ai posé trop long ; compense l'exposition", "{frame} est sorti tout clair. Assombris-le", "enténèbre l'ensemble",
    "que {room} s'enfonce dans l'ombre", "{shot} est brûlée de lumière, calme-la",
    "curseur de luminosité vers le moins", "obscurcis {room}", "assombris {room}", "enténèbre {room}",
    "affaiblis l'éclairage", "amortis la lumière", "sous-expose un peu {shot}", "amoindris {lum}",
    "épaissis la pénombre"]
  darken: ["fonce un peu [T {backdrop}]"]
  warm scope=whole: ["réchauffe l'ambiance", "l'éclairage est trop froid", "je veux une lumière dorée plus chaleureuse",
    "des tons moins bleutés",
    "rends la lumière {bit} plus {warmish}", "une ambiance moins {coolish}", "la photo est trop {coolish}",
    "décale la balance des blancs vers {warmhue}", "éclaire la pièce {warmlamp}", "{raise} la chaleur de l'éclairage",
    "réchauffe un peu les teintes", "enlève cette froideur à l'image",
    "tout le monde a le teint bleu sous cette lumière", "pousse le curseur de température vers le jaune",
    "la balance des blancs tire sur le bleu, corrige ça", "dépose un voile doré sur l'ensemble",
    "pourriez-vous faire un tirage plus chaud ?", "ça manque de chaleur", "neutraliser la dominante bleue",
    "une pointe d'ambre ne ferait pas de mal", "colorimétrie plus chaude", "dore l'image pour un côté nostalgique",
    "baigne la pièce d'une lumière couleur miel", "c'est froid comme un bloc opératoire",
    "règle les lampes sur blanc chaud", "je veux une lueur de coin du feu",
    "ces LED donnent une lumière trop bleue et aseptisée", "je rêve d'une ambiance cocooning aux tons dorés",
    "que le jour prenne l'or d'une fin d'après-midi", "passer du blanc froid au blanc chaud",
    "une lumière plus jaune pour que les invités se sentent bien", "le salon est éclairé comme un frigo",
    "éclairage à 2700 kelvins", "l'éclairage pourrait-il être plus chaleureux ?", "température +{amount} vers le jaune",
    "ambre légèrement {shot}", "réchauffe-la", "réchauffer", "chaleur +{amount}",
    "un filtre réchauffant 85 sur {frame}", "gélatine CTO sur toutes les sources",
    "dans les courbes, baisse le bleu et monte le rouge", "BdB côté chaud", "étalonnage tirant sur le caramel",
    "blondis la lumière", "{frame} a un voile bleu ; compense-le",
    "{room} a tout d'un igloo avec cette lumière, rends-la douillette", "une lumière abricot dans {room}",
    "les blancs virent au bleu, c'est gênant", "hautes lumières et ombres vers l'ambre", "dégèle les tons de {shot}",
    "adieu les tons froids, place aux tons cuivrés", "que {room} ait une lumière de braise",
    "la balance est partie dans le froid. Ramène-la", "réchauffe l'éclairage", "réchauffer la lumière dans {room}",
    "dore la lumière", "jaunis un peu l'éclairage", "débleuis la lumière", "amplifie les tons chauds",
    "tempère la froideur de la lumière", "estompe le bleu de l'éclairage"]
  cool scope=whole: ["refroidis la balance des blancs", "la lumière est trop jaune", "moins chaud, l'éclairage",
    "il faudrait des teintes plus froides",
    "rends la lumière {bit} plus {coolish}", "une ambiance moins {warmish}", "la photo est trop {warmish}",
    "décale la balance des blancs vers {coolhue}", "éclaire la pièce {coollamp}", "{lower} la chaleur de l'éclairage",
    "refroidis un peu les teintes", "enlève cette chaleur à l'image",
    "tout le monde a le teint orange sous cette lumière", "pousse le curseur de température vers le bleu",
    "la balance des blancs tire sur le jaune, corrige ça", "dépose un voile bleuté sur l'ensemble",
    "pourriez-vous faire un tirage plus froid ?", "ça manque de tons froids", "neutraliser la dominante orange",
    "une pointe de bleu ne ferait pas de mal", "colorimétrie plus froide", "bleuis l'image pour un côté distant",
    "baigne la pièce d'une lumière bleu acier", "c'est jaunâtre comme un vieux bistrot",
    "règle les lampes sur blanc froid", "je veux une lueur polaire",
    "ces ampoules donnent une lumière trop jaune et vieillotte", "je rêve d'une ambiance nordique aux tons glacés",
    "que le jour prenne le bleu d'un matin d'hiver", "passer du blanc chaud au blanc froid",
    "une lumière plus bleue pour mieux se concentrer", "le salon baigne dans un orange étouffant",
    "éclairage à 6500 kelvins", "l'éclairage pourrait-il être moins chaleureux ?", "température -{amount} vers le bleu",
    "bleute légèrement {shot}", "refroidis-la", "refroidir", "chaleur -{amount}",
    "un filtre refroidissant 80 sur {frame}", "gélatine CTB sur toutes les sources",
    "dans les courbes, monte le bleu et baisse le rouge", "BdB côté froid", "étalonnage tirant sur le bleu ardoise",
    "déjaunis la lumière", "{frame} a un voile orange ; compense-le",
    "{room} a tout d'une rôtissoire avec cette lumière orange, rafraîchis-la", "une lumière blanc bleuté dans {room}",
    "les blancs virent au jaune, c'est gênant", "hautes lumières et ombres vers le cyan", "glace les tons de {shot}",
    "adieu les tons cuivrés, place aux tons froids", "que {room} ait une lumière de banquise",
    "la balance est partie dans le chaud. Ramène-la", "refroidis l'éclairage", "refroidir la lumière dans {room}",
    "bleute la lumière", "bleuis un peu l'éclairage", "rafraîchis la teinte de la lumière", "amplifie les tons froids",
    "tempère la chaleur de la lumière", "estompe le jaune de l'éclairage"]
  saturate scope=whole: ["ravive les couleurs", "c'est délavé", "sature davantage {picture}",
    "des couleurs moins ternes",
    "{raise} {sat}", "peux-tu {upward} {bit} {sat}", "rends les couleurs {bit} plus {vivid}",
    "des teintes moins {pale}", "les couleurs sont trop {pale}", "les couleurs ne sont pas assez {vivid}",
    "fais péter les couleurs", "redonne du peps aux teintes", "fais chanter la palette",
    "les couleurs sont toutes passées", "en vrai c'était bien plus coloré", "réveille-moi ces couleurs",
    "c'est fadasse côté couleurs", "n'hésite pas sur la couleur", "pourriez-vous aviver les tons ?",
    "plus coloré, pour que ça ressorte dans le fil", "booster la vibrance", "les teintes manquent d'éclat",
    "un cran de saturation en plus", "j'aime quand les couleurs claquent", "saturation +{amount}",
    "vibrance à la hausse", "saturer", "davantage de chroma dans {shot}", "dope les couleurs",
    "que les couleurs explosent", "ranime la palette", "{shot} a des couleurs lessivées ; requinque-les",
    "envoie le curseur de saturation vers le haut", "des couleurs qui ont la pêche", "force sur les pigments",
    "les couleurs dorment. Secoue-les", "vitamine-moi ces teintes", "que {room} ait des couleurs plus pétantes",
    "resature {shot}", "vivifie les couleurs", "accrois {sat}", "intensifie les teintes", "amplifier {sat}"]
  saturate: ["rends [T le <bouquet>] plus éclatant"]
  desaturate scope=whole: ["les couleurs sont trop criardes", "baisse la saturation", "des couleurs plus ternes",
    "{lower} {sat}", "peux-tu {downward} {bit} {sat}", "rends les couleurs {bit} plus {pale}",
    "des teintes moins {vivid}", "les couleurs sont trop {vivid}", "les couleurs ne sont pas assez {pale}",
    "calme les couleurs", "ôte du peps aux teintes", "mets la palette en sourdine", "les couleurs piquent les yeux",
    "en vrai c'était bien moins coloré", "affadis un peu ces couleurs", "c'est flashy à l'excès",
    "vas-y mollo sur la couleur", "pourriez-vous désaturer légèrement les tons ?",
    "des couleurs plus sobres, pour faire chic", "ternir les teintes", "c'est beaucoup trop bariolé",
    "un cran de saturation en moins", "j'aime quand les couleurs sont un peu passées", "saturation -{amount}",
    "vibrance à la baisse", "désaturer un peu", "moins de chroma dans {shot}", "bride les couleurs",
    "que les couleurs chuchotent", "assagis la palette", "{shot} a des couleurs gueulardes ; tempère-les",
    "ramène un peu le curseur de saturation vers le bas", "des couleurs qui se font discrètes",
    "lève le pied sur les pigments", "les couleurs hurlent. Apaise-les", "délave-moi un peu ces teintes",
    "que {room} ait des couleurs plus éteintes", "désature un peu {shot}", "pâlis les couleurs", "amoindris {sat}",
    "affaiblis les teintes", "modérer {sat}"]
  monochrome scope=whole: ["en noir et blanc", "enlève les couleurs", "passe {picture} en niveaux de gris",
    "retire toute trace de couleur", "elle serait plus forte en noir et blanc", "rien que des nuances de gris",
    "version N&B", "il me la faut en monochrome pour le journal", "saturation à zéro",
    "fais de cette photo couleur un noir et blanc", "décolore entièrement {picture}",
    "pourriez-vous en faire un tirage noir et blanc ?", "de la couleur vers le n&b",
    "on se passe complètement de couleur", "comme sur une pellicule noir et blanc", "conversion monochrome",
    "je ne la veux plus en couleurs", "en NB", "bascule {shot} en mono", "saturation -100", "désature {frame} à fond",
    "mélangeur de couches en monochrome", "mode d'image : niveaux de gris", "adieu la couleur, tout en gris",
    "{shot} est en couleur ; ne lui en laisse aucune", "vide-la de ses couleurs", "zéro couleur",
    "ne garde que la luminance, jette la couleur", "que {frame} soit achromatique",
    "la couleur distrait. Vire-la entièrement", "développe {shot} en noir et blanc", "monochromise {shot}",
    "décolore-la complètement", "désature-la totalement", "supprime toute couleur", "achromatiser {frame}"]
  colourise scope=whole: ["colorise ce vieux cliché noir et blanc", "mets {picture} en couleurs",
    "je ne la veux plus en noir et blanc", "ajoute de la couleur à cette photo d'époque",
    "redonne des couleurs au vieux portrait gris de mamie", "elle serait plus belle en couleur qu'en noir et blanc",
    "de vraies couleurs à la place des gris", "version colorisée", "il me faut ce N&B en couleur pour l'album",
    "colorisation", "fais de ce noir et blanc une photo couleur", "colorie cette image d'archives de façon réaliste",
    "du n&b vers la couleur", "pourriez-vous tirer ce scan monochrome en couleurs ?",
    "ça donnait quoi en couleur, à l'époque ?", "fini le noir et blanc", "comme sur une pellicule couleur",
    "dommage qu'elle n'existe qu'en noir et blanc", "colorise-la", "coloriser {frame}", "mise en couleurs de {shot}",
    "restaure {frame} en couleur, il est tout gris", "du NB au Technicolor",
    "mode d'image : du gris aux vraies couleurs", "adieu le gris, tout en couleur",
    "{shot} est en noir et blanc ; colore-la", "peins-la de ses couleurs d'origine",
    "invente-lui les couleurs qu'elle n'a jamais eues", "ressuscite en couleur cette plaque de 1920",
    "que {frame} cesse d'être monochrome", "elle n'existe qu'en gris. Donne-lui des couleurs",
    "convertis {shot} en couleurs naturelles", "colorise {shot}", "recolorise ce noir et blanc", "colorisez-la",
    "restitue ses couleurs à cette photo grise", "colorer ce cliché monochrome"]
  raise_contrast scope=whole: ["accentue le contraste", "ça manque de contraste", "{picture} est trop plate",
    "plus contrasté",
    "{raise} {con}", "{upward} {bit} {con}", "je voudrais une image plus {punchy}", "rends la photo moins {flat}",
    "l'image est trop {flat}", "il n'y a pas assez de contraste", "creuse l'écart entre clairs et sombres",
    "tout se fond dans une bouillie grise", "redresse la courbe en un S bien marqué",
    "je veux des noirs profonds face à des blancs francs", "donne du mordant aux valeurs", "étirer l'histogramme",
    "pourriez-vous faire un tirage plus dur ?", "un cran de contraste en plus", "contraste-moi ça",
    "n'hésite pas sur le contraste", "durcis les tons pour que ça se lise de loin",
    "ombres et lumières se distinguent à peine", "enlève ce voile gris", "fais claquer le clair-obscur",
    "contraste +{amount}", "contraster", "pince les niveaux d'entrée pour gagner en contraste",
    "enfonce les ombres et pousse les hautes lumières", "raidis la courbe", "muscle le contraste",
    "{shot} est laiteuse ; contraste-la", "les noirs plus bas, les blancs plus haut",
    "tire {frame} en grade 5, bien dur", "élargis la plage tonale", "que le contraste cogne",
    "oppose franchement clairs et sombres", "le contraste est mollasson. Corse-le",
    "{frame} n'a ni vrais noirs ni vrais blancs", "accrois {con}", "amplifie {con}", "intensifie {con}",
    "recontraste {frame}", "majorer {con}"]
  lower_contrast scope=whole: ["atténue les contrastes", "c'est trop contrasté", "pas autant de contraste",
    "le contraste doit être réduit",
    "{lower} {con}", "{downward} {bit} {con}", "je voudrais une image plus {flat}", "rends la photo moins {punchy}",
    "l'image est trop {punchy}", "il y a trop de contraste", "resserre l'écart entre clairs et sombres",
    "il n'y a aucune nuance entre le noir et le blanc", "aplatis la courbe des tons",
    "je veux des noirs laiteux face à des blancs doux", "ôte leur dureté aux valeurs", "tasser l'histogramme",
    "pourriez-vous faire un tirage à la gradation plus douce ?", "un cran de contraste en moins", "décontraste-moi ça",
    "vas-y mollo sur le contraste", "adoucis les contrastes pour un rendu plus calme",
    "ombres et lumières tranchent trop", "rapproche les hautes lumières des ombres", "le clair-obscur est trop violent",
    "contraste -{amount}", "décontraster", "pince les niveaux de sortie pour perdre en contraste",
    "relève les ombres et retiens les hautes lumières", "couche la courbe", "dégonfle le contraste",
    "{shot} est trop dure ; décontraste-la", "les noirs plus haut, les blancs plus bas",
    "tire {frame} en grade 0, tout doux", "comprime la plage tonale", "que le contraste se fasse oublier",
    "nivelle clairs et sombres", "le contraste est brutal. Assouplis-le",
    "{frame} n'a que des noirs bouchés et des blancs crevés", "amoindris {con}", "modère {con}", "affaiblis {con}",
    "décontraste {frame}", "minorer {con}"]
  sharpen scope=whole: ["améliore la netteté", "c'est flou", "supprime le flou", "rends {picture} moins floue",
    "{raise} {acuity}", "{lower} {haze}", "rends l'image moins {fuzzy}", "je la veux nette comme un rasoir",
    "j'ai bougé en déclenchant, tu peux rattraper ?", "fais ressortir les détails", "la mise au point est ratée",
    "les contours sont tout baveux", "pourriez-vous déflouter ce cliché ?", "corriger le flou de bougé",
    "je veux distinguer chaque cheveu", "redonne du piqué", "plus net, pour qu'on puisse lire le texte",
    "affine les contours", "ça manque de netteté", "un coup de filtre de netteté", "remets tout au point",
    "netteté +{amount}", "défloute-la", "déflouter", "un passe-haut pour aiguiser {shot}",
    "masque d'accentuation à 120 %", "cisèle les contours", "affûte {frame}", "{shot} manque de piqué ; précise-la",
    "que ça croustille de détails", "refais le point", "récupère les détails fins",
    "ma main a tremblé. Enlève le bougé", "davantage d'acutance", "qu'on puisse compter les cils", "défloute {shot}",
    "aiguise les détails", "accrois {acuity}", "dissipe {haze}", "refocalise {frame}"]
  sharpen: ["[T {being}] devrait être plus net"]
  blur scope=whole: ["floute {picture}", "ajoute du flou", "c'est trop net",
    "{lower} {acuity}", "{raise} {haze}", "rends l'image moins {crisp}", "noie l'ensemble dans le flou",
    "comme à travers un verre dépoli", "estompe tous les détails", "que plus rien ne soit net",
    "les contours doivent se fondre", "pourriez-vous brouiller ce cliché ?", "appliquer un flou gaussien",
    "je ne veux distinguer aucun détail", "casse le piqué", "plus flou, pour qu'on ne puisse pas lire le texte",
    "dissous tout en bokeh", "la netteté est excessive", "un léger flou artistique", "défocalise le tout",
    "netteté -{amount}", "floute-la", "flouter le tout", "un flou d'objectif sur {shot}", "gaussien, rayon {amount} px",
    "émousse les contours", "embue {frame} jusqu'au flou", "{shot} est trop piquée ; brouille-la",
    "que tout ne soit que taches floues", "rate le point exprès", "gomme les détails fins dans un flou",
    "on reconnaît tout. Rends ça flou", "mets du blur", "comme avec de la vaseline sur l'objectif", "floute {shot}",
    "brouille les détails", "amoindris {acuity}", "amplifie {haze}", "défocalise {frame}"]
  blur: ["flouter [T {thing}]", "mets du flou sur [T {backdrop}]"]
  mirror scope=whole: ["retourne {picture} horizontalement", "mets-la en miroir", "inverse la gauche et la droite",
    "symétrie gauche-droite", "mon selfie est inversé, remets la droite à gauche",
    "bascule {picture} de gauche à droite", "permute les deux côtés", "ce qui est à gauche doit passer à droite",
    "j'aimerais son reflet dans une glace", "symétrie par rapport à l'axe vertical",
    "pourriez-vous l'inverser latéralement ?", "effet miroir pour le transfert sur tissu", "flip horizontal",
    "comme vue dans un miroir", "la diapo a été scannée gauche-droite inversées", "miroir horizontal",
    "retourne-la comme une page de livre", "faire un retournement horizontal", "miroir", "inverser en miroir",
    "symétrie horizontale de la zone de travail, gauche-droite", "échelle horizontale -100 %",
    "flippe {shot} de gauche à droite", "reflète {frame} latéralement", "la droite à gauche et vice versa",
    "{shot} est inversée latéralement ; retourne-la", "inversion latérale sur {frame}",
    "comme dans un rétroviseur, côtés inversés", "passe-la en mode miroir",
    "que toute la scène regarde de l'autre côté, en reflet", "prends {frame} et intervertis sa gauche et sa droite",
    "bâbord et tribord échangés sur toute l'image"]
  upend scope=whole: ["mets {picture} la tête en bas", "retournement vertical", "inverse le haut et le bas",
    "retourne-la verticalement", "mon scan a la tête en bas, retourne-le", "bascule {picture} de haut en bas",
    "mets tout sens dessus dessous", "ce qui est en haut doit passer en bas", "j'aimerais la voir cul par-dessus tête",
    "symétrie par rapport à l'axe horizontal", "pourriez-vous l'inverser verticalement ?",
    "renverse-la haut-bas pour le projecteur", "flip vertical", "comme vue en faisant le poirier",
    "retourne l'image pour que le ciel soit en bas", "miroir vertical",
    "le sol et le plafond doivent s'inverser sur toute l'image", "mets-la à l'envers, les pieds en l'air",
    "tête en bas", "inverser haut et bas", "symétrie verticale de la zone de travail, haut-bas",
    "échelle verticale -100 %", "flippe {shot} de haut en bas", "reflète {frame} verticalement",
    "le bas en haut et vice versa", "{shot} a le haut en bas ; renverse-la", "inversion verticale sur {frame}",
    "comme la verrait une chauve-souris suspendue", "culbute-la, le haut en bas",
    "que toute la scène pende la tête en bas", "prends {frame} et intervertis son haut et son bas",
    "le ciel dessous et la terre dessus"]
  zoom_in scope=whole: ["zoome sur [T {being}]", "recadre plus serré", "gros plan sur [T la <bague>]",
    "c'est pris de trop loin", "zoom avant", "rapproche-toi [T {ofthing}]", "resserre le cadre sur [T {thing}]",
    "[T {being}] doit remplir l'image", "rogne tout autour [T {ofthing}]", "j'aimerais voir [T {thing}] de plus près",
    "zoomer sur [T {thing}]", "montre [T {thing}] plein cadre", "avance la caméra vers [T {thing}]",
    "plan rapproché [T {ofthing}]", "pourriez-vous recadrer sur [T {thing}] ?",
    "serre sur [T {thing}] pour qu'on voie les détails", "travelling avant sur [T {thing}]",
    "il y a trop d'air autour du sujet", "j'étais placé trop loin", "colle-toi [T {tothing}] avec l'objectif",
    "très gros plan [T {ofthing}]", "croppe sur [T {thing}]", "ne cadre que [T {masc}]", "une macro [T {ofthing}]",
    "va chercher [T {thing}] au téléobjectif", "viens tout près [T {ofthing}]", "retaille {shot} au ras [T {ofthing}]",
    "zoom x2 sur [T {thing}]", "que [T {masc}] occupe toute {shot}", "un insert bien serré sur [T {thing}]",
    "tu vois [T {fem}] ? Zoome dessus", "[T {masc}] est perdu au loin ; cadre-le de près",
    "l'important, c'est [T {fem}], resserre sur elle", "trouve [T {masc}] et prends-le en plan serré",
    "plonge dans l'image jusqu'[T {tothing}]", "passe [T {thing}] à la loupe et garde ce cadrage",
    "punch-in sur [T {thing}]", "allonge la focale", "zoom à 200 %"]
  zoom_out scope=whole: ["dézoome", "élargis le cadre", "prolonge {picture} au-delà des bords",
    "le cadrage est trop serré", "moins zoomé", "recule de quelques pas", "desserre le cadrage",
    "toute la pièce doit tenir dans le cadre", "ouvre le champ", "j'aimerais voir la scène de plus loin",
    "étends le décor de tous les côtés", "zoom arrière", "éloigne la caméra", "plutôt un plan large",
    "pourriez-vous montrer le hors-champ ?", "prends du recul pour qu'on voie le contexte",
    "c'est trop coupé sur les bords", "il n'y a pas assez d'air autour du sujet", "j'étais placé trop près",
    "cadre plus large", "dézoomer", "zoom à 50 %", "raccourcis la focale",
    "agrandis la zone de travail des quatre côtés et remplis-la", "outpainting tout autour de {shot}",
    "travelling arrière", "aère le cadrage", "{frame} est cadré à l'étroit ; élargis-le",
    "qu'on voie {room} d'un bout à l'autre", "continue {shot} hors de ses limites",
    "j'étais collé au sujet. Prends du champ", "comme au 16 mm, en embrassant plus large", "un plan d'ensemble"]
