# Model-labelled training sentences in Dutch.
words:
  thing: ["de <{one_of}>", "de <{one_of}>", "de <{one_of}>", "het <{het_of}>", "het <{het_of}>", "die <{one_of}>",
    "dat <{het_of}>", de <hond>, de rode <auto>, haar <hoed>, het oude <stoplicht>, een van de <pizza's>,
    de tweede <stoel> van links, de <vrouw>, de <salontafel>, de staande <lamp>, zijn <baard>, de <kerktoren>,
    deze <boom>, de gestreepte <stropdas>, het witte <kopje>, het <dekentje> op de bank, dit <matras>,
    de <man> met de pet, mijn <rugzak>, de <tv>]
  thing count=many: ["de <{many_of}>", "de <{many_of}>", "de <{many_of}>", "die <{many_of}>", "alle <{many_of}>",
    de <ballonnen>, al die <auto's>, de <gordijnen>, het <kopje> en het <bord>, de witte <mokken>,
    de <tafels> bij het raam, deze <takken>, de oude <kisten>, de <mensen> op de achtergrond, de <stopcontacten>]
  thing count=2: ["beide <{many_of}>", twee van de <schapen>, "de twee <{many_of}>"]
  thing count=3: [de drie <barkrukken>, "alle drie de <{many_of}>"]
  thing count=4: [alle vier de <stoelen>]
  thing count=5: [de 5 <kaarsen>]
  thing count=6: ["de zes <{many_of}>"]
  thing side=left: [de <fauteuil> links, "de linker <{one_of}>", de <man> aan de linkerkant,
    "het <{het_of}> helemaal links", de <kast> in de linkerhoek, de <kliko> linksachter]
  thing side=right: [de <fauteuil> rechts, "de rechter <{one_of}>", de <fiets> aan de rechterkant,
    "het <{het_of}> helemaal rechts", de <kast> in de rechterhoek, de <emmer> rechtsvoor]
  one_of: [fles, kat, plant, deur, klok, wolk, kaars, tas, bril, schaal, vork, ladder, jas, eend, doos, bloem, pan, pop,
    meeuw, vlag, gitaar, bank, vaas, lamp, stoel, tafel, fiets, boot, spiegel, koffer, paraplu, prullenbak, geit,
    lantaarnpaal, handdoek, mand]
  het_of: [bed, kussen, paard, schilderij, vloerkleed, bord, glas, boek, hek, bureau, gordijn, schaap, huis, krukje,
    verkeersbord, kastje, konijn, tafeltje, dienblad, standbeeld]
  many_of: [tafels, borden, bomen, schilderijen, ramen, paarden, schoenen, stoelen, boten, glazen, flessen, katten,
    planten, kinderen, koffers, planken, fietsen, deuren, klokken, wolken, manden, kabels, stenen, krukken, bloemen,
    rozen, tomaten, citroenen, pannen, meeuwen, duiven, vlaggen, vissen, pennen, hoeden, koeien, ganzen, kussens,
    lampen, vazen, kopjes, boeken]
  one: ["de <{one_of}>", "de <{one_of}>", "het <{het_of}>", "die <{one_of}>", "dat <{het_of}>", de <bus>,
    het kleine <bootje>, de <kroonluchter>, haar <jurk>, de <taart>, de <boekenkast>, de hoge <schutting>, zijn <trui>,
    de <brug>, de <radiator>, de <giraf>]
  one side=left: [het linker <nachtkastje>, het <huis> links in beeld, "de <{one_of}> links"]
  one side=right: [de <plant> uiterst rechts, de rechter <vogel>, "de <{one_of}> rechts"]
  plural count=many: ["de <{many_of}>", "de <{many_of}>", "die <{many_of}>", de <mensen>, de <tegels>, alle <stoelen>,
    de <muren>, de <honden>]
  plural count=2: [de twee <lampen>, "allebei de <{many_of}>"]
  plural count=4: [de vier <appels>]
  new: ["een <{one_of}>", "een <{one_of}>", "een <{one_of}>", "een <{het_of}>", "een <{het_of}>",
    "een kleine <{one_of}>", een groene leren <bank>, wat <water>, een warme <deken>, een licht <tapijt>,
    de <lamp> van de tweede foto, een <regenboog>, een <vloerlamp>, een <vuurtoren>, een <fruitschaal>, een <jongetje>,
    een <zeilboot>, een open <haard>, een <parasol>, een <molen>, een <hondje>, "'n <poes>", "één <{one_of}>"]
  new count=2: ["twee <{many_of}>", twee extra <kopjes>, "2 <fauteuils>"]
  new count=3: [drie <luchtballonnen>, "3 <eenden>", "drie <{many_of}>"]
  new count=4: [vier rode <tulpen>, "vier <{many_of}>"]
  new count=5: ["vijf <{many_of}>"]
  new count=6: [zes <eieren>, "6 <{many_of}>"]
  new count=many: [een paar <vogels>, meerdere <kaarsen>, een rij <boeken>, tien <sterren>, "<bloemen>",
    enkele <vissen>, "<{many_of}>", "een paar <{many_of}>", "wat <{many_of}>"]
  new_one: ["een <{one_of}>", "een <{one_of}>", "een <{het_of}>", een <vuurtoren>, een <fruitschaal>,
    een donkere <wolk>, een <zeilboot>, een <lantaarn>, "een groot <{het_of}>"]
  other: [een <vos>, een <piano>, een <palmboom>, een blauwe <tractor>, een <hamburger>,
    de <stoel> van de voorbeeldfoto, twee <poefjes>, een <dressoir>, "een <{one_of}>", "een <{het_of}>"]
  other_one: [een <zebra>, een houten <bankje>, een <cabrio>, een <ananas>, een ronde <eettafel>, "een <{one_of}>"]
  wear: [een <zonnebril>, een rode <sjaal>, een <kroon>, een <helm>, een <strikje>]
  being: [de <man>, het <meisje>, de <kat>, de <beer>, de oudere <dame>, de <hond>, de <baby>]
  landmark: [het raam, de bank, het huis, de deur]
  place: [op de tafel, "naast {landmark}", op de achtergrond, aan de muur, "voor {landmark}", in de hoek,
    "links van {landmark}", op de grond, op de voorgrond, "achter {landmark}", "rechts naast {landmark}", in de lucht,
    op de vensterbank, midden in de kamer, boven het bed]
  place side=left: [links in beeld, linksboven, aan de linkerkant, helemaal links, in de hoek linksonder, linksachter,
    in de linkerhelft, links]
  place side=right: [rechts in beeld, rechtsonder, aan de rechterkant, helemaal rechts, in de rechterbovenhoek,
    rechtsvoor, in de rechterhelft, rechts]
  goal: [op de plank, in het midden, op tafel, in het gras, onder de tafel, "bij {landmark}"]
  goal side=left: [tegen de linkerrand, in de linkerhoek]
  goal side=right: [tegen de rechterrand, in de rechterhoek]
  colour: [blauw, rood, donkergroen, knalgeel, roze, zwart, wit, turquoise, lichtgrijs, beige, goudkleurig, oranje,
    paars, bruin]
  material: [glas, hout, marmer, fluweel, roestvrij staal, donker eiken, leer]
  pose: [glimlachen, zitten, springen, de ogen sluiten, in de camera kijken, zwaaien]
  backdrop scope=background: [de <achtergrond>, de <lucht>]
  scenery: [een <strand>, een <berglandschap>, een <zonsondergang>, een <skyline>]
  style: [aquarel, olieverfschilderij, striptekening, potloodschets, pixelart, anime, sepia]
  season: [winter, nacht, herfst, vroeg in de ochtend]
  text: [Welkom, STOP, Niet verwijderen, "Gefeliciteerd, oma", Café De Zon, Doe het licht uit, "2025", Vandaag gesloten]
  picture: [de foto, het beeld, de afbeelding, het plaatje, de hele scène, deze opname, dit kiekje, de hele foto]
  room: [de kamer, de ruimte, de woonkamer, het interieur, de keuken]
  opening: ["graag: ", "oké, ", "hoi, ", "en nu: ", "zo, ", "vraagje: ", "nog iets: ", "aub "]
  join: [", ", " en ", ". ", ", en ", ". Daarna: ", "; ", ". En ", " en daarna ", ". Verder: ", ", en dan ", " en ook ",
    " & ", ". Tot slot: ", ", plus ", ". O ja, en ", " en vervolgens "]
  aside: [", ", ". ", ", maar ", " en ", " ", " maar ", "; ", " – ", ". Maar ", ". Let op: ", ". Belangrijk: ",
    ", alleen "]
  ending: [".", "!", ", alsjeblieft.", " aub", ". Bedankt!", " graag", " a.u.b.", " dank je"]
  preamble: ["dit is voor de verjaardag van mijn moeder, dus ", "ik zet mijn oude fiets op Marktplaats, dus ",
    "de makelaar komt morgen langs. ", "voor onze kerstkaart: ", "ziet er al goed uit! ",
    "dat vorige was precies raak. ", "ik heb één verzoek: ", "laatste puntje – ", "mijn wensenlijstje: ",
    "deze foto is van onze zomervakantie op Texel. ", "hij komt groot op canvas boven de bank, dus ",
    "mijn dochter houdt een spreekbeurt over paarden, vandaar: ", "we verhuizen in het voorjaar, dus ",
    "ik ben zelf niet handig met Photoshop, dus ", "de klant heeft net gebeld: ", "mooi gedaan met die kleuren, ",
    "ik heb dit vorige winter met mijn telefoon gemaakt. ", "het is voor de menukaart van ons café – ",
    "opa wordt zaterdag negentig en krijgt een fotoboek. ", "de tekst van de folder is al af, nu de foto nog: ",
    "ik ben dol op deze foto. ", "mijn vriend en ik hebben er een weddenschap over, dus ", "even iets uitproberen: ",
    "de drukker wacht op het bestand, dus ", "we verhuren het huisje in de herfst, vandaar mijn vraag: ",
    "dit wordt mijn nieuwe profielfoto, ", "het regende die dag pijpenstelen, maar we hadden het heerlijk. ",
    "feedback van de redactie: ", "we zijn er bijna, ", "mijn zus vond de vorige versie prachtig. ",
    "voor de webshop waar ik kaarsen en vazen verkoop: ", "ik maak een kalender voor aan de muur, dus ",
    "onze hond is vorig jaar overleden en dit is een dierbare herinnering. ", "stap 2: ", "na overleg met mijn vrouw: ",
    "het gaat om een klein plaatje in het clubblad – ", "ik zit al de hele avond aan de keukentafel te prutsen, dus ",
    "dit komt op de uitnodiging voor Koningsdag, ", "de lijst heb ik al gekocht, een mooie zwarte. ",
    "mijn baas wil het in zijn presentatie gebruiken, daarom het volgende: ", "dank voor de snelle reactie! ",
    "ik laat er een mok en een T-shirt mee bedrukken, dus ", "de buurman heeft dit vanaf zijn balkon genomen. ",
    "als verrassing voor Sinterklaas: ", "we gaan binnenkort verbouwen en ik zoek inspiratie, dus ",
    "een paar dingetjes, te beginnen met dit: "]
  afterthought: [", want het is voor een cadeau", ". Kan dat?", " (het is voor de kerstkaart)", ", als dat lukt",
    ". Is dat nog te redden?", ", het moet vrijdag naar de drukker", ". Alvast heel erg bedankt",
    ", en zorg dat het er echt uitziet", " (geen haast)", ". Mijn moeder wil hem inlijsten",
    ", dat zou me enorm helpen", " – het is voor onze website", ". Dit is echt belangrijk",
    ", zodat ik hem op Instagram kan zetten", ". Zelf krijg ik het niet voor elkaar", " (wens van de klant)",
    ", liefst vandaag nog", ". Neem er gerust de tijd voor", ", want we zetten het huis deze zomer te koop",
    ". Hij komt op groot formaat in de gang te hangen", ", niemand mag zien dat het bewerkt is",
    " (voor het fotoboek van oma)", ". Denk je dat dat gaat?", ", ik ben benieuwd hoe dat uitpakt",
    ". De tekst voor de advertentie schrijf ik zelf wel", ", anders blijft mijn man erover zeuren",
    " – je zou mijn dag goedmaken", ", en werk een beetje netjes", ". Het wordt de omslag van een boek over de winter",
    " (sorry voor het gedoe)", ", mijn trein gaat over een uur", ". We laten hem in kleur afdrukken bij de drogist",
    ", dat vinden de kinderen vast leuk", ". Ik vertrouw op je oog", " (de deadline is maandag)",
    ", omdat de bruiloft al in mei is", ". Valt daar iets aan te doen?", ", meer vraag ik niet",
    ". Het is een verrassing voor de juf van mijn zoontje", ", zo natuurgetrouw als het kan", " – ik meen het",
    ", dan kan hij mee in de herfstcatalogus", " (komt op een kleine magneet voor de koelkast)",
    ". Je krijgt er taart voor", ", want dit is de enige foto die ik van die dag heb",
    ". Mijn oude laptop trekt dat soort programma's niet"]
  raise: [verhoog, versterk, boost, vergroot]
  lower: [verlaag, verminder, reduceer, temper]
  upward: [verhogen, omhoog, opschroeven, opkrikken, hoger zetten]
  downward: [verlagen, omlaag, terugschroeven, verminderen, lager zetten]
  lum: [de belichting, de helderheid, de lichtsterkte, de algehele helderheid]
  sat: [de verzadiging, de kleurverzadiging, de kleurintensiteit, de saturatie]
  con: [het contrast, de contrasten, het beeldcontrast, het verschil tussen licht en donker]
  acuity: [de scherpte, de beeldscherpte, de detailscherpte, de randscherpte]
  haze: [de onscherpte, de vervaging, de wazigheid, de blur]
  bit: [iets, een beetje, een stuk, een tikje, veel, wat]
  bright: [licht, fel verlicht, sterk belicht, fel belicht]
  dark: [donker, duister, schemerig, zwak verlicht]
  brighter: [lichter, helderder, sterker belicht, beter verlicht]
  darker: [donkerder, duisterder, schemeriger, zwakker belicht]
  warmish: [warm, gelig, oranje, geel, roodachtig]
  coolish: [koel, koud, blauwig, kil, ijzig]
  warmer: [warmer, geler, goudgeler, warmer van toon]
  cooler: [koeler, kouder, blauwer, koeler van toon]
  warmhue: [geel, oranje, amber, goud]
  coolhue: [blauw, cyaan, ijsblauw, staalblauw]
  warmlamp: [kaarslicht, gloeilamplicht, warmwitte leds, de gloed van een haardvuur, licht van 2700 K]
  coollamp: [blauwig tl-licht, koudwitte leds, koel noorderdaglicht, koelwitte buizen, licht van 6500 K]
  vivid: [fel, levendig, knallend, intens, verzadigd]
  pale: [flets, bleek, vaal, verwassen, dof]
  vivider: [feller, levendiger, intenser, sprekender, voller]
  paler: [fletser, bleker, valer, doffer, ingetogener]
  punchy: [contrastrijk, hard van contrast, sterk contrasterend]
  flat: [vlak, contrastarm, laag in contrast]
  crisp: [scherp, haarscherp, messcherp, scherp omlijnd]
  fuzzy: [onscherp, wazig, vaag, blurry]
  proviso: ["zonder [T {thing}] te verplaatsen", "zonder [T {thing}] aan te raken", "zonder [T {thing}] weg te halen",
    "zonder [T {thing}] af te snijden", "zonder dat [T {one}] verloren gaat",
    "terwijl [T {one}] op dezelfde plek blijft", "zodat [T {plural}] behouden blijven", "met behoud van [T {thing}]",
    "waarbij je [T {thing}] ongemoeid laat"]
  proviso scope=whole: ["zonder de meubels te verschuiven", "zonder de kamer anders in te richten",
    "zonder iets toe te voegen of te verwijderen", "zonder aan de indeling te komen",
    "zonder dat de opstelling van de meubels verandert", "terwijl je elk meubel op zijn plek laat",
    "zodat de inrichting hetzelfde blijft", "met behoud van het meubilair en de indeling",
    "met alle meubels precies waar ze nu staan", "zonder iets te verzetten", "zonder meubels te vervangen",
    "zonder het beeld bij te snijden", "waarbij al het overige gelijk blijft", "zonder andere spullen kwijt te raken",
    "mits de compositie niet verandert", "zonder het {comparative} te maken",
    "zonder dat {picture} {comparative} wordt", "zonder {aspect} te veranderen", "terwijl {aspect} gelijk blijft",
    "zonder extra lampen te plaatsen", "zonder dat het te {excess} wordt"]
  proviso scope=background: ["zonder [T de <achtergrond>] aan te tasten",
    "terwijl [T de <achtergrond>] ongewijzigd blijft"]
  proviso_after: [" ", ", "]
  comparative action=brighten: ["lichter", "{brighter}", "minder {dark}"]
  comparative action=darken: ["donkerder", "{darker}", "minder licht"]
  comparative action=warm: ["warmer", "{warmer}", "minder {coolish}"]
  comparative action=cool: ["koeler", "{cooler}", "minder {warmish}"]
  comparative action=saturate: ["kleurrijker", "verzadigder", "minder flets"]
  comparative action=desaturate: ["fletser", "minder verzadigd", "minder bont"]
  comparative action=raise_contrast: ["contrastrijker", "minder vlak"]
  comparative action=lower_contrast: ["vlakker", "minder contrastrijk"]
  comparative action=sharpen: ["scherper", "minder {fuzzy}"]
  comparative action=blur: ["waziger", "onscherper", "minder scherp"]
  excess action=brighten: ["donker", "{dark}"]
  excess action=darken: ["licht", "{bright}"]
  excess action=warm: ["koud", "{coolish}"]
  excess action=cool: ["warm", "{warmish}"]
  excess action=saturate: ["flets", "kleurloos"]
  excess action=desaturate: ["bont", "verzadigd"]
  excess action=raise_contrast: ["{flat}"]
  excess action=lower_contrast: ["{punchy}"]
  excess action=sharpen: ["{fuzzy}"]
  raised action=brighten: ["helderheid", "belichting"]
  raised action=warm: ["warmte"]
  raised action=cool: ["blauwzweem", "koelte"]
  raised action=saturate: ["verzadiging", "kleurintensiteit"]
  raised action=raise_contrast: ["contrast"]
  raised action=sharpen: ["scherpte"]
  raised action=blur: ["onscherpte", "vervaging"]
  lowered action=darken: ["helderheid", "belichting"]
  lowered action=cool: ["warmte", "geelzweem"]
  lowered action=warm: ["blauwzweem"]
  lowered action=desaturate: ["verzadiging", "kleurintensiteit"]
  lowered action=lower_contrast: ["contrast"]
  lowered action=blur: ["scherpte"]
  lowered action=sharpen: ["onscherpte", "wazigheid"]
  aspect action=keep: ["{lum}", "{sat}", "{acuity}", "het contrast", "de witbalans", "de kleurtemperatuur",
    "de verlichting", "het kleurenpalet", "de sfeer"]
  together scope=whole: ["maak {picture} {comparative}| en |{comparative}",
    "{comparative}|, |{comparative}| en |{comparative}", "{room} mag {bit} {comparative}| en ook |{comparative}",
    "kun je {room} {comparative}| en |{comparative} maken?", "niet alleen {comparative}| maar ook |{comparative}",
    "{picture} is te {excess}| en |te {excess}", "veel te {excess}|, |te {excess}", "{raise} {raised}| en |{raised}",
    "{lowered}| en |{lowered} {downward}", "meer {raised}|, |minder {lowered}", "{raised} omhoog| en |{lowered} omlaag",
    "{aspect} zoals nu|, alleen |{bit} {comparative}", "{comparative}|, maar |{aspect} blijft gelijk"]
orders:
  add: ["voeg [N {new}] toe", "voeg [P {place}] [N {new}] toe", "[N {new}] toevoegen", "zet [N {new}] [P {goal}]",
    "plaats [N {new}] [P {place}]", "ik wil graag [N {new}] [P {place}]", "kun je [P {place}] [N {new}] toevoegen?",
    "zet er [N {new}] bij", "doe er [N {new}] bij", "[P {place}] ontbreekt nog [N {new_one}]",
    "er moet [N {new_one}] [P {place}] komen", "geef [T {being}] [N {wear}]", "laat [T {being}] [N {wear}] dragen",
    "hang [N een <schilderij>] [P aan de muur]", "voeg [N {new}] toe aan {picture}",
    "leg [N een <kleedje>] [P op de grond]", "zou u [N {new}] [P {goal}] willen neerzetten?",
    "teken [N {new}] [P {place}]", "[N {new}] erbij", "shop er even [N {new}] in",
    "[P {place}] zou [N {new_one}] leuk staan", "het is zo leeg [P {place}], zet daar [N {new}] neer",
    "zie je die plek [P {place}]? Daar hoort [N {new_one}]"]
  add count=1: ["voeg [N nog een <{one_of}>] toe", "zet er [N een tweede <{one_of}>] naast", "[N één <{het_of}>] extra",
    "er zijn twee [N <{many_of}>], ik wil er drie"]
  add count=2: ["maak van de twee [N <{many_of}>] er vier"]
  add count=many: ["vul {room} met [N <{many_of}>]"]
  remove: ["verwijder [T {thing}]", "haal [T {thing}] weg", "[T {thing}] verwijderen", "[T {thing}] weghalen",
    "[T {one}] moet weg", "wis [T {thing}]", "kun je [T {thing}] weghalen?", "haal [T {thing}] uit {picture}",
    "ik wil [T {thing}] niet op de foto", "laat {picture} zien zonder [T {thing}]", "weg met [T {thing}]",
    "[T {plural}] mogen eruit", "laat [T {thing}] verdwijnen", "haal [T de <{one_of}>] [P van de tafel]",
    "gum [T {thing}] uit", "zou u [T {thing}] willen wegretoucheren?", "laat [T {thing}] weg", "poets [T {thing}] weg",
    "[T {one}] hoort er niet in", "zie je [T de <{one_of}>]? Die wil ik kwijt", "[T {plural}] storen, werk ze weg",
    "[T het <{het_of}>] staat in de weg, haal het eruit"]
  remove count=many: ["geen [T <{many_of}>] meer", "[T de <{many_of}>] moeten allemaal weg",
    "verwijder [T elke <{one_of}>]", "er mag [T geen enkele <{one_of}>] overblijven"]
  remove scope=background: ["verwijder [T de <achtergrond>]", "knip [T de <achtergrond>] weg"]
  replace: ["vervang [T {thing}] door [N {other}]", "[T {thing}] vervangen door [N {other}]",
    "verander [T {thing}] in [N {other}]", "maak van [T {thing}] [N {other}]", "[N {other}] in plaats van [T {thing}]",
    "verwissel [T {thing}] voor [N {other}]", "kun je [T {thing}] door [N {other}] vervangen?",
    "[T {one}] moet [N {other_one}] worden", "ruil [T {thing}] om voor [N {other}]", "[T {one}] → [N {other_one}]",
    "in plaats van [T {thing}] wil ik [N {other}]", "maak er [N {other_one}] van",
    "zet [N {other}] op de plek van [T {thing}]", "[T {plural}] moeten vervangen worden door [N {other}]",
    "waar nu [T {one}] staat, moet [N {other_one}] komen", "liever [N {other}] dan [T {thing}]",
    "[N {other}] ipv [T {thing}]", "[T {one}] eruit, [N {other_one}] ervoor in de plaats",
    "[T {one}] mag plaatsmaken voor [N {other}]", "tover [T {thing}] om tot [N {other}]",
    "wat als [T {one}] [N {other_one}] was?", "verander [T {backdrop}] in [N {scenery}]",
    "ik ben [T de <{one_of}>] zat, wissel die in voor [N {other}]", "neem [T {thing}] en maak daar [N {other}] van"]
  replace scope=background: ["gebruik [N {scenery}] als [T <achtergrond>]"]
  recolour: ["maak [T {thing}] [N {colour}]", "verf [T {thing}] [N {colour}]", "kleur [T {thing}] [N {colour}]",
    "verander de kleur van [T {thing}] in [N {colour}]", "[T {one}] moet [N {colour}] worden",
    "[T {thing}] [N {colour}] maken", "kun je [T {thing}] [N {colour}] maken?",
    "ik wil [T {thing}] liever in het [N {colour}]", "[T {plural}] moeten [N {colour}] zijn",
    "schilder [T de <muur>] [N {colour}]", "verander [T {thing}] van grijs naar [N {colour}]",
    "[T {one}] → [N {colour}]", "geef [T {thing}] de kleur [N {colour}]", "[T {one}] moet van [N {material}] zijn",
    "maak [T {thing}] van [N {material}]", "hoe zou [T {one}] er in het [N {colour}] uitzien?",
    "spuit [T {thing}] [N {colour}]", "maak [T de <koe>] [N zwart-wit]",
    "maak [T het <overhemd> van de man] [N {colour}]", "geef [T {thing}] [N een bloemetjespatroon]",
    "bekleed [T de <bank>] met [N groen fluweel]", "maak [T {backdrop}] [N {colour}]",
    "nieuwe kleur voor [T {thing}]: [N {colour}]", "zie je [T de <{one_of}>]? Lak die [N {colour}]",
    "[T {plural}] zijn saai, geef ze een likje [N {colour}]"]
  alter: ["laat [T {being}] [N {pose}]", "[T {being}] moet [N {pose}]", "[N open] [T de <deur>]",
    "maak [T {thing}] [N groter]", "schuif [T {thing}] [N tegen de muur]", "[T {thing}] [N verkleinen]",
    "ik wil dat [T {being}] [N verdrietig kijkt]", "[T {one}] moet er [N oud en kapot] uitzien",
    "[T {plural}] moeten [N verder naar achteren]", "doe [T het <raam>] [N dicht]",
    "[N verplaats] [T {thing}] een stukje"]
  write: ["schrijf \"[Q {text}]\" op [T het <bord>]", "verander de tekst op [T {thing}] in ‘[Q {text}]’",
    "op [T het <krijtbord>] moet [Q {text}] staan", "vervang \"Uitgang\" door \"[Q {text}]\"",
    "voeg [P {place}] de tekst '[Q {text}]' toe", "bedruk [T {thing}] met “[Q {text}]”",
    "kun je [P bovenaan] \"[Q {text}]\" zetten?", "het opschrift moet zijn: [Q {text}]",
    "zet de woorden [Q {text}] op [T {thing}]", "maak van de titel \"[Q {text}]\""]
  restyle scope=whole: ["maak er [N een aquarel] van", "{picture} in de stijl van [N Van Gogh]",
    "laat het [N {season}] zijn", "[N {style}]", "zet {picture} om naar [N {style}]", "laat het [N sneeuwen]",
    "hoe ziet {picture} eruit bij [N mist]?", "ik wil {picture} graag als [N {style}]",
    "richt {room} [N Scandinavisch] in", "geef {picture} [N een jarenzeventiglook]"]
  describe scope=whole: [een foto van een zittende hond, twee katten slapen op een bank, "een oude man, lachend",
    een lichte woonkamer met open haard, een vrouw die door de regen fietst, rode bus voor een station,
    close-up van een vogel met gespreide vleugels, kinderen spelen op het strand,
    een molen aan een vaart bij zonsopgang, er staat een vaas met tulpen op tafel]
  keep: ["laat [T {thing}] ongewijzigd", "[T {thing}] niet aanraken", "verwijder [T {thing}] niet",
    "[T {one}] moet blijven", "zonder [T {thing}] te veranderen", "[T {plural}] mogen niet weg",
    "behoud [T de <belichting>]", "blijf van [T {thing}] af", "laat [T {thing}] met rust", "laat [T {thing}] staan",
    "[T {one}] is goed zo"]
  keep scope=whole: [de rest blijft hetzelfde, verander verder niets, laat al het andere zoals het is,
    verder nergens aankomen, zonder iets anders aan te passen, niet aan de kleuren zitten, "verander {aspect} niet",
    "maak het niet {comparative}", "{aspect} moet zo blijven", "geen lampen erbij zetten",
    "{picture} mag niet {comparative} worden", "{aspect} is al goed", "{lum} niet {upward}"]
  keep scope=background: ["[T de <achtergrond>] blijft zoals hij is", "zelfde [T <achtergrond>]",
    "houd [T de <achtergrond>] intact"]
  brighten scope=whole: ["maak {picture} {bit} {brighter}", maak alles lichter, het is veel te donker, meer licht,
    "kun je {picture} ophelderen?", "{raise} {lum}", "{lum} {bit} {upward}", "maak {picture} minder {dark}",
    "{room} is te {dark}", "{room} is niet {bright} genoeg", de foto is onderbelicht, belichting een stop omhoog,
    "laat meer daglicht binnen in {room}", "je ziet bijna niks in dat donker, licht het wat op",
    draai de dimmer helemaal open, "verhelder {picture}", "licht {room} op", "{room} bijlichten", "helder {room} op",
    "draai het licht hoger", "versterk de verlichting", "krik {lum} op", "{picture} iets overbelichten"]
  brighten: ["maak [T {thing}] {brighter}", "licht [T {thing}] wat op"]
  darken scope=whole: ["maak {picture} {bit} {darker}", maak alles donkerder, het is veel te licht, minder licht,
    "kun je {picture} verdonkeren?", "{lower} {lum}", "{lum} {bit} {downward}", "maak {picture} minder {bright}",
    "{room} is te {bright}", "{room} is niet {dark} genoeg", de foto is overbelicht, belichting een stop omlaag,
    "verduister {room}", "het doet pijn aan je ogen, demp het licht wat", dim de lampen, "verdonker {picture}",
    "dim {room}", "{room} verduisteren", "versomber {room}", "draai het licht lager", "zwak de verlichting af",
    "schroef {lum} terug", "{picture} iets onderbelichten"]
  darken: ["maak [T {thing}] {darker}", "[T {backdrop}] donkerder maken"]
  warm scope=whole: ["maak het licht {bit} {warmer}", "maak {picture} warmer", "{picture} oogt te {coolish}",
    haal de blauwzweem weg, "het licht moet minder {coolish}", witbalans warmer zetten,
    "schuif de witbalans richting {warmhue}", "verlicht {room} met {warmlamp}", warm de kleuren wat op,
    de foto mist warmte, "gezelliger, goudgeel licht", leg er een gouden gloed over, warmere tinten,
    "het lijkt wel een operatiekamer, zet de lampen op warmwit", "warm het licht in {room} op",
    "de lichtkleur opwarmen", "verwarm de tinten", "verguld het licht", "kleur de verlichting geler",
    "zet de warme tonen aan", "temper de kilte van het licht", "dring het blauw in het licht terug"]
  warm: ["geef [T {thing}] een warmere toon"]
  cool scope=whole: ["maak het licht {bit} {cooler}", "maak {picture} koeler", "{picture} oogt te {warmish}",
    haal de geelzweem weg, "het licht moet minder {warmish}", witbalans kouder zetten,
    "schuif de witbalans richting {coolhue}", "verlicht {room} met {coollamp}", koel de kleuren wat af,
    er zit te veel warmte in de foto, "frisser, blauwwit licht", leg er een ijzige gloed over, koelere tinten,
    "het lijkt wel een bruin café, zet de lampen op koudwit", "koel het licht in {room} af", "de lichtkleur afkoelen",
    "verkoel de tinten", "verkil het licht", "kleur de verlichting blauwer", "zet de koele tonen aan",
    "temper de warmte van het licht", "dring het geel in het licht terug"]
  cool: ["geef [T {backdrop}] een koelere toon"]
  saturate scope=whole: ["{raise} {sat}", "{sat} {bit} {upward}", "maak de kleuren {bit} {vivider}", meer kleur,
    "de kleuren zijn te {pale}", "de kleuren mogen minder {pale}", "de tinten zijn niet {vivid} genoeg",
    "kun je {picture} kleurrijker maken?", laat de kleuren knallen, fris de kleuren op, "verzadiging +30",
    de kleuren moeten eraf spatten, in het echt was het veel bonter, "het oogt verschoten, pep de kleuren op",
    "verzadig {picture}", "verlevendig de kleuren", "intensiveer de tinten", "voer {sat} op", "de kleuren ophalen"]
  saturate: ["[T {one}] mag fellere kleuren hebben"]
  desaturate scope=whole: ["{lower} {sat}", "{sat} {bit} {downward}", "maak de kleuren {bit} {paler}",
    iets minder kleur, "de kleuren zijn te {vivid}", "de kleuren mogen minder {vivid}", de tinten zijn oververzadigd,
    "kun je {picture} minder kleurrijk maken?", zwak de kleuren af, demp de kleuren, verzadiging -30, veel te bont,
    "ik wil zachtere, gedekte kleuren", "het lijkt wel een kermis, laat de kleuren wat verbleken",
    "desatureer {picture} een beetje", "verflauw de kleuren", "verzwak de tinten", "bouw {sat} wat af",
    "de kleuren afzwakken"]
  desaturate: ["maak de kleuren van [T {backdrop}] {paler}"]
  monochrome scope=whole: ["maak {picture} zwart-wit", "zet {picture} om naar grijstinten", haal alle kleur eruit,
    zwart-wit graag, ik wil het zonder kleur, maak het monochroom, verzadiging op nul, alleen grijswaarden,
    van kleur naar zwart-wit, "kun je er een zwart-witfoto van maken?", "in z/w", "ontkleur {picture} volledig",
    alsof het op zwartwitfilm is geschoten, "de kleur mag weg, helemaal", "ontkleuren",
    "ontverzadig {picture} helemaal", "zet {picture} over op zwart-wit", "schrap alle kleur",
    "{picture} volledig desatureren"]
  colourise scope=whole: [kleur deze oude zwart-witfoto in, maak er een kleurenfoto van, "{picture} inkleuren",
    in kleur graag, van zwart-wit naar kleur, ik wil deze oude opname in kleur zien, niet meer zwart-wit,
    echte kleuren in plaats van grijstinten, geef dit zwart-witportret kleur, "kun je deze grijze scan inkleuren?",
    "hoe zag dit er toen in kleur uit?", "coloriseer {picture}", alsof het op kleurenfilm is geschoten,
    "hij is nu zwart-wit, breng de kleuren terug", "inkleuren", "kleur deze grijze opname in",
    "zet deze zwart-witfoto over op kleur", "herstel de kleur in dit zwart-witbeeld", "{picture} coloriseren"]
  raise_contrast scope=whole: [meer contrast, "{raise} {con}", "kun je {con} {bit} verhogen?", "{con} {upward}",
    "{picture} is te {flat}", "maak {picture} contrastrijker", "maak {picture} minder {flat}", het contrast is te laag,
    "contrast +25", dieper zwart en witter wit, trek licht en donker verder uit elkaar, leg er een stevige S-curve op,
    de foto mist contrast, "het is één grijze brij, geef de toonwaarden meer pit", "voer {con} op", "krik {con} op",
    "intensiveer {con}", "dik het contrast aan", "het contrast verharden"]
  raise_contrast: ["geef [T {thing}] meer contrast"]
  lower_contrast scope=whole: [minder contrast, "{lower} {con}", "kun je {con} {bit} verlagen?", "{con} {downward}",
    "{picture} is te {punchy}", verzacht het contrast, "maak {picture} minder {punchy}", het contrast is te hoog,
    contrast -25, minder diep zwart en minder fel wit, breng licht en donker dichter bij elkaar, vlak de curve af,
    de contrasten zijn te hard, "schaduwen en hooglichten botsen, trek ze naar elkaar toe", "bouw {con} af",
    "zwak {con} af", "matig {con}", "vlak het contrast af", "het contrast verzachten"]
  lower_contrast: ["geef [T {thing}] minder contrast"]
  sharpen scope=whole: ["maak {picture} scherper", "verscherp {picture}", "het is te {fuzzy}", "{raise} {acuity}",
    "{haze} verminderen", "maak {picture} minder {fuzzy}", haal de onscherpte weg, "maak het {crisp}",
    de foto is bewogen, laat de details beter uitkomen, "kun je dit opscherpen?", de focus zit ernaast,
    even verscherpen, "de randen zijn zacht, zet ze strakker aan", "scherp {picture} aan", "stel {picture} scherp",
    "voer {acuity} op", "dring {haze} terug", "de contouren aanscherpen"]
  sharpen: ["stel scherp op [T {thing}]", "maak [T {thing}] scherper"]
  blur scope=whole: ["maak {picture} waziger", "vervaag {picture}", "het is te {crisp}", "{lower} {acuity}",
    "{haze} verhogen", "maak {picture} minder scherp", voeg wat onscherpte toe, "maak het {fuzzy}",
    alsof je door matglas kijkt, laat de details vervloeien, "kun je dit blurren?", haal alles uit focus,
    Gaussiaans vervagen, "je ziet elk detail, doezel het geheel wat uit", "blur {picture}", "stel {picture} onscherp",
    "zwak {acuity} af", "voer {haze} op", "de contouren verdoezelen"]
  blur: ["maak [T {backdrop}] {fuzzy}", "vervaag [T {thing}]", "blur [T het <gezicht>]"]
  mirror scope=whole: ["spiegel {picture}", horizontaal spiegelen, verwissel links en rechts,
    "ik wil {picture} in spiegelbeeld", "kun je het spiegelen?", "draai {picture} horizontaal om",
    "flip {picture} horizontaal", "klap {picture} van links naar rechts om",
    wat links staat moet naar rechts en andersom, spiegelen om de verticale as, zoals je het in de spiegel ziet,
    "mijn selfie is gespiegeld, zet hem terug", maak een gespiegelde versie, zijwaarts omklappen]
  upend scope=whole: ["zet {picture} op zijn kop", verticaal spiegelen, verwissel boven en onder,
    "ik wil {picture} ondersteboven", "kun je het op z'n kop zetten?", "draai {picture} verticaal om",
    "flip {picture} verticaal", "klap {picture} van boven naar beneden om", wat boven staat moet naar onder en andersom,
    spiegelen om de horizontale as, "keer {picture} ondersteboven", "mijn scan staat op de kop, zet hem terug",
    maak een versie met de bovenkant onder, naar beneden omklappen]
  zoom_in scope=whole: [zoom in, "snijd {picture} krapper bij", het is te ver weg, "zoom in op [T {thing}]",
    "inzoomen op [T {thing}]", "maak een close-up van [T {thing}]", "haal [T {thing}] dichterbij",
    "ga met de camera dichter naar [T {thing}]", "[T {one}] moet het hele beeld vullen",
    "snijd strak uit rond [T {thing}]", "ik wil [T {thing}] van dichtbij zien",
    "kun je [T {thing}] beeldvullend tonen?", "crop op [T {thing}]", "het gaat om [T {thing}], zoom daarop in",
    er zit te veel ruimte om het onderwerp]
  zoom_out scope=whole: [zoom uit, een stukje uitzoomen, het is te dichtbij, laat meer van de omgeving zien,
    maak het kader ruimer, "breid {picture} uit buiten de randen", doe een paar stappen achteruit,
    "{room} moet helemaal in beeld passen", meer groothoek, ik wil het van verder weg zien, niet zo krap uitgesneden,
    "kun je er een totaalshot van maken?", "er valt te veel buiten beeld, neem meer afstand",
    er zit te weinig ruimte om het onderwerp]
