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
    "j'ai envie de voir [N {new}] [P {place}]", "prévoir [N {new}] [P {place}]"]
  add count=1: ["ajoute [N encore une {single}]", "mets [N une deuxième {single}] à côté", "[N une {single}] de plus",
    "il y a deux [N {several}], j'en veux trois", "rajoutes-en une autre, de [N {single}]"]
  add count=2: ["passe de deux [N {several}] à quatre"]
  remove: ["enlève [T {thing}]", "supprimez [T {thing}]", "efface [T {thing}] de {picture}", "vire-moi [T {thing}]",
    "je ne veux plus [T {ofthing}]", "[T {thing}] doit disparaître", "[T {thing}] n'a rien à faire là",
    "la même sans [T {thing}]", "tu peux retirer [T {thing}] ?", "suppression [T {ofthing}]", "[T {thing}] : à gommer",
    "suprime [T le <filigrane>]", "ôte [T le <journal>] [P du bureau]", "fais en sorte qu'on ne voie plus [T {thing}]",
    "pas de [T <lumière> murale]", "débarrasse-moi [T {ofthing}]", "fais sauter [T {thing}]", "dégage [T {thing}]",
    "[T {being}] gâche la photo", "je me passerais bien [T {ofthing}]", "merci d'éliminer [T {thing}]",
    "fais disparaître [T {thing}] pour l'annonce", "[T {being}] est de trop", "on peut se passer [T {ofthing}]",
    "exit [T {thing}]", "sors [T {thing}] du cadre"]
  remove count=many: ["[T les <cartons>], enlève-les jusqu'au dernier", "retire [T chaque {single}] sans exception",
    "il ne doit rester [T aucune {single}]", "[T les <voitures>], supprime-les toutes"]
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
    "au lieu [T {ofthing}], j'imagine [N {other}]"]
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
    "tu peux décliner [T {thing}] en [N {colour}] ?"]
  alter: ["fais [N rire] [T {being}]", "[T {being}] doit [N lever la tête]", "[N ferme] [T la <fenêtre>]",
    "[N agrandis] [T {thing}]", "déplace [T {thing}] [N vers le centre]", "j'aimerais que [T {being}] [N s'allonge]",
    "rends [T {being}] [N triste]", "[T {thing}] en [N plus petit]", "est-ce que [T {being}] pourrait [N courir] ?",
    "[N allume] [T la <bougie>]", "montre [T {being}] [N de profil]", "donne [N un air surpris] à [T la <femme>]"]
  write: ["écris « [Q {text}] » sur [T {sign}]", "[T {sign}] doit afficher \"[Q {text}]\"",
    "remplace le mot \"fermé\" par \"[Q {text}]\"", "sur [T {sign}], on devrait lire [Q {text}]",
    "ajoute l'inscription « [Q {text}] » [P {place}]", "modifier le texte [T du <badge>] en \"[Q {text}]\"",
    "marque [Q {text}] [P en bas]"]
  restyle scope=whole: ["transforme {picture} en [N {style}]", "façon [N {style}]", "la même scène [N en automne]",
    "fais comme si c'était [N la nuit]", "je veux un rendu [N années 70]", "il faudrait qu'[N il neige]",
    "passe {picture} en [N sépia]"]
  describe scope=whole: ["un cheval qui galope sur la plage", "photo d'une femme aux bras croisés",
    "trois enfants autour d'un gâteau", "un salon lumineux avec du parquet", "un chat roux, endormi",
    "le train entre en gare", "portrait d'un homme barbu"]
  keep: ["ne touche pas à [T la <cheminée>]", "ne supprime surtout pas [T {thing}]", "en gardant [T {thing}]",
    "[T {being}] ne bouge pas", "garde le même éclairage", "laisse [T {thing}] tel quel", "on garde [T {thing}]",
    "veille à préserver [T {thing}]", "sans déplacer [T {thing}]"]
  keep scope=whole: ["sans rien changer d'autre", "le reste ne change pas", "conservez tout le reste",
    "touche à rien d'autre", "le reste me va très bien", "la déco doit rester en l'état", "pas touche aux couleurs"]
  keep scope=background: ["[T l'<arrière-plan>] reste identique", "sans modifier [T le <fond>]"]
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
    "chasse l'obscurité de ce couloir", "le séjour ne reçoit pas assez de jour"]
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
    "ces spots sont aveuglants", "laisse l'obscurité gagner ce couloir", "le séjour reçoit beaucoup trop de jour"]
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
    "éclairage à 2700 kelvins", "l'éclairage pourrait-il être plus chaleureux ?"]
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
    "éclairage à 6500 kelvins", "l'éclairage pourrait-il être moins chaleureux ?"]
  saturate scope=whole: ["ravive les couleurs", "c'est délavé", "sature davantage {picture}",
    "des couleurs moins ternes",
    "{raise} {sat}", "peux-tu {upward} {bit} {sat}", "rends les couleurs {bit} plus {vivid}",
    "des teintes moins {pale}", "les couleurs sont trop {pale}", "les couleurs ne sont pas assez {vivid}",
    "fais péter les couleurs", "redonne du peps aux teintes", "fais chanter la palette",
    "les couleurs sont toutes passées", "en vrai c'était bien plus coloré", "réveille-moi ces couleurs",
    "c'est fadasse côté couleurs", "n'hésite pas sur la couleur", "pourriez-vous aviver les tons ?",
    "plus coloré, pour que ça ressorte dans le fil", "booster la vibrance", "les teintes manquent d'éclat",
    "un cran de saturation en plus", "j'aime quand les couleurs claquent"]
  saturate: ["rends [T le <bouquet>] plus éclatant"]
  desaturate scope=whole: ["les couleurs sont trop criardes", "baisse la saturation", "des couleurs plus ternes",
    "{lower} {sat}", "peux-tu {downward} {bit} {sat}", "rends les couleurs {bit} plus {pale}",
    "des teintes moins {vivid}", "les couleurs sont trop {vivid}", "les couleurs ne sont pas assez {pale}",
    "calme les couleurs", "ôte du peps aux teintes", "mets la palette en sourdine", "les couleurs piquent les yeux",
    "en vrai c'était bien moins coloré", "affadis un peu ces couleurs", "c'est flashy à l'excès",
    "vas-y mollo sur la couleur", "pourriez-vous désaturer légèrement les tons ?",
    "des couleurs plus sobres, pour faire chic", "ternir les teintes", "c'est beaucoup trop bariolé",
    "un cran de saturation en moins", "j'aime quand les couleurs sont un peu passées"]
  monochrome scope=whole: ["en noir et blanc", "enlève les couleurs", "passe {picture} en niveaux de gris",
    "retire toute trace de couleur", "elle serait plus forte en noir et blanc", "rien que des nuances de gris",
    "version N&B", "il me la faut en monochrome pour le journal", "saturation à zéro",
    "fais de cette photo couleur un noir et blanc", "décolore entièrement {picture}",
    "pourriez-vous en faire un tirage noir et blanc ?", "de la couleur vers le n&b",
    "on se passe complètement de couleur", "comme sur une pellicule noir et blanc", "conversion monochrome",
    "je ne la veux plus en couleurs"]
  colourise scope=whole: ["colorise ce vieux cliché noir et blanc", "mets {picture} en couleurs",
    "je ne la veux plus en noir et blanc", "ajoute de la couleur à cette photo d'époque",
    "redonne des couleurs au vieux portrait gris de mamie", "elle serait plus belle en couleur qu'en noir et blanc",
    "de vraies couleurs à la place des gris", "version colorisée", "il me faut ce N&B en couleur pour l'album",
    "colorisation", "fais de ce noir et blanc une photo couleur", "colorie cette image d'archives de façon réaliste",
    "du n&b vers la couleur", "pourriez-vous tirer ce scan monochrome en couleurs ?",
    "ça donnait quoi en couleur, à l'époque ?", "fini le noir et blanc", "comme sur une pellicule couleur",
    "dommage qu'elle n'existe qu'en noir et blanc"]
  raise_contrast scope=whole: ["accentue le contraste", "ça manque de contraste", "{picture} est trop plate",
    "plus contrasté",
    "{raise} {con}", "{upward} {bit} {con}", "je voudrais une image plus {punchy}", "rends la photo moins {flat}",
    "l'image est trop {flat}", "il n'y a pas assez de contraste", "creuse l'écart entre clairs et sombres",
    "tout se fond dans une bouillie grise", "redresse la courbe en un S bien marqué",
    "je veux des noirs profonds face à des blancs francs", "donne du mordant aux valeurs", "étirer l'histogramme",
    "pourriez-vous faire un tirage plus dur ?", "un cran de contraste en plus", "contraste-moi ça",
    "n'hésite pas sur le contraste", "durcis les tons pour que ça se lise de loin",
    "ombres et lumières se distinguent à peine", "enlève ce voile gris", "fais claquer le clair-obscur"]
  lower_contrast scope=whole: ["atténue les contrastes", "c'est trop contrasté", "pas autant de contraste",
    "le contraste doit être réduit",
    "{lower} {con}", "{downward} {bit} {con}", "je voudrais une image plus {flat}", "rends la photo moins {punchy}",
    "l'image est trop {punchy}", "il y a trop de contraste", "resserre l'écart entre clairs et sombres",
    "il n'y a aucune nuance entre le noir et le blanc", "aplatis la courbe des tons",
    "je veux des noirs laiteux face à des blancs doux", "ôte leur dureté aux valeurs", "tasser l'histogramme",
    "pourriez-vous faire un tirage à la gradation plus douce ?", "un cran de contraste en moins", "décontraste-moi ça",
    "vas-y mollo sur le contraste", "adoucis les contrastes pour un rendu plus calme",
    "ombres et lumières tranchent trop", "rapproche les hautes lumières des ombres", "le clair-obscur est trop violent"]
  sharpen scope=whole: ["améliore la netteté", "c'est flou", "supprime le flou", "rends {picture} moins floue",
    "{raise} {acuity}", "{lower} {haze}", "rends l'image moins {fuzzy}", "je la veux nette comme un rasoir",
    "j'ai bougé en déclenchant, tu peux rattraper ?", "fais ressortir les détails", "la mise au point est ratée",
    "les contours sont tout baveux", "pourriez-vous déflouter ce cliché ?", "corriger le flou de bougé",
    "je veux distinguer chaque cheveu", "redonne du piqué", "plus net, pour qu'on puisse lire le texte",
    "affine les contours", "ça manque de netteté", "un coup de filtre de netteté", "remets tout au point"]
  sharpen: ["[T {being}] devrait être plus net"]
  blur scope=whole: ["floute {picture}", "ajoute du flou", "c'est trop net",
    "{lower} {acuity}", "{raise} {haze}", "rends l'image moins {crisp}", "noie l'ensemble dans le flou",
    "comme à travers un verre dépoli", "estompe tous les détails", "que plus rien ne soit net",
    "les contours doivent se fondre", "pourriez-vous brouiller ce cliché ?", "appliquer un flou gaussien",
    "je ne veux distinguer aucun détail", "casse le piqué", "plus flou, pour qu'on ne puisse pas lire le texte",
    "dissous tout en bokeh", "la netteté est excessive", "un léger flou artistique", "défocalise le tout"]
  blur: ["flouter [T {thing}]", "mets du flou sur [T {backdrop}]"]
  mirror scope=whole: ["retourne {picture} horizontalement", "mets-la en miroir", "inverse la gauche et la droite",
    "symétrie gauche-droite", "mon selfie est inversé, remets la droite à gauche",
    "bascule {picture} de gauche à droite", "permute les deux côtés", "ce qui est à gauche doit passer à droite",
    "j'aimerais son reflet dans une glace", "symétrie par rapport à l'axe vertical",
    "pourriez-vous l'inverser latéralement ?", "effet miroir pour le transfert sur tissu", "flip horizontal",
    "comme vue dans un miroir", "la diapo a été scannée gauche-droite inversées", "miroir horizontal",
    "retourne-la comme une page de livre", "faire un retournement horizontal"]
  upend scope=whole: ["mets {picture} la tête en bas", "retournement vertical", "inverse le haut et le bas",
    "retourne-la verticalement", "mon scan a la tête en bas, retourne-le", "bascule {picture} de haut en bas",
    "mets tout sens dessus dessous", "ce qui est en haut doit passer en bas", "j'aimerais la voir cul par-dessus tête",
    "symétrie par rapport à l'axe horizontal", "pourriez-vous l'inverser verticalement ?",
    "renverse-la haut-bas pour le projecteur", "flip vertical", "comme vue en faisant le poirier",
    "retourne l'image pour que le ciel soit en bas", "miroir vertical",
    "le sol et le plafond doivent s'inverser sur toute l'image", "mets-la à l'envers, les pieds en l'air"]
  zoom_in scope=whole: ["zoome sur [T {being}]", "recadre plus serré", "gros plan sur [T la <bague>]",
    "c'est pris de trop loin", "zoom avant", "rapproche-toi [T {ofthing}]", "resserre le cadre sur [T {thing}]",
    "[T {being}] doit remplir l'image", "rogne tout autour [T {ofthing}]", "j'aimerais voir [T {thing}] de plus près",
    "zoomer sur [T {thing}]", "montre [T {thing}] plein cadre", "avance la caméra vers [T {thing}]",
    "plan rapproché [T {ofthing}]", "pourriez-vous recadrer sur [T {thing}] ?",
    "serre sur [T {thing}] pour qu'on voie les détails", "travelling avant sur [T {thing}]",
    "il y a trop d'air autour du sujet", "j'étais placé trop loin"]
  zoom_out scope=whole: ["dézoome", "élargis le cadre", "prolonge {picture} au-delà des bords",
    "le cadrage est trop serré", "moins zoomé", "recule de quelques pas", "desserre le cadrage",
    "toute la pièce doit tenir dans le cadre", "ouvre le champ", "j'aimerais voir la scène de plus loin",
    "étends le décor de tous les côtés", "zoom arrière", "éloigne la caméra", "plutôt un plan large",
    "pourriez-vous montrer le hors-champ ?", "prends du recul pour qu'on voie le contexte",
    "c'est trop coupé sur les bords", "il n'y a pas assez d'air autour du sujet", "j'étais placé trop près"]
