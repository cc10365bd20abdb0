# Model-labelled training sentences in German.
words:
  thing_acc: ["die <{one_of}>", "die <{one_of}>", "die <{one_of}>",
    den <Hund>, das rote <Auto>, ihren <Hut>, die alte <Ampel>, eine der <Pizzen>,
    den zweiten <Stuhl> von links, die <Frau>, den <Couchtisch>, die <stehlampe>, seinen <Bart>, den <Kirchturm>,
    diesen <Baum>, das <Sofa>, die gestreifte <Krawatte>, den <teppich>, das <Pferd>, die <Lampe>, die <Vase>,
    die weiße <Tasse>, die <Decke> auf dem Sofa, die <Ziege>, die <Gardine>, die <Laterne>, diese <Matratze>,
    die <Steckdose>, den <Mülleimer>, den <Käse>, das <Gebäude>, das <Kissen>, das <Handtuch>]
  thing_acc count=many: [die <Luftballons>, alle <Autos>, die <Vorhänge>, sämtliche <Kissen>,
    die <Tasse> und den <Teller>, "die <{many_of}>", "die <{many_of}>", "die <{many_of}>", "die <{many_of}>",
    die <Lampen>, die <Vasen>, die weißen <Tassen>, die <Hunde>, die <Stühle>, die <Schafe>, die <Gardinen>,
    die <Tische> am Fenster, diese <Zweige>, die <Steckdosen>, die <Handtücher>, die alten <Kisten>]
  many_of: [Tische, Teller, Bäume, Bilder, Fenster, Pferde, Schuhe, Sessel, Teppiche, Boote, Züge, Gläser, Flaschen,
    Katzen, Pflanzen, Kinder, Männer, Schilder, Koffer, Regale, Sofas, Fahrräder, Türen, Uhren, Wolken, Körbe, Kabel,
    Steine, Hocker, Äste, Blumen, Rosen, Tomaten, Zitronen, Pfannen, Möwen, Tauben, Fahnen, Fische, Stifte, Hüte, Töpfe,
    Zäune, Kühe, Gänse, Pilze]
  one_of: [Flasche, Katze, Pflanze, Tür, Uhr, Wolke, Kerze, Tasche, Brille, Schüssel, Gabel, Kommode, Leiter, Mauer,
    Jacke, Ente, Ampel, Kiste, Blume, Rose, Tomate, Zitrone, Pfanne, Treppe, Hose, Puppe, Möwe, Taube, Fahne, Hecke,
    Gitarre, Bank, Schale, Kanne]
  thing_acc count=2: [beide <Tassen>, zwei der <Schafe>]
  thing_acc count=3: [die drei <Barhocker>]
  thing_acc count=5: [die 5 <Kerzen>]
  thing_acc side=left: [den <Sessel> links, die linke <Vase>, den <Mann> am linken Bildrand, die <Kanne> ganz links,
    das <Regal> in der linken Ecke, die <Tonne> links hinten]
  thing_acc side=right: [das <Fahrrad> auf der rechten Seite, den rechten <Schrank>, die <Kanne> ganz rechts,
    das <Regal> in der rechten Ecke, die rechte <Säule>, den <Eimer> rechts vorne]
  thing_acc count=4: [alle vier <Stühle>]
  thing_nom: [der <Bus>, die <Katze>, das kleine <Boot>, der <Kronleuchter>, ihr <Kleid>, die <torte>,
    das <Bücherregal>, der hohe <Zaun>, seine <Jacke>, die <Brücke>, der <Heizkörper>, das <Bett>, die <Lampe>,
    die <Tasse>, die <Giraffe>, die alte <Truhe>, der <Hase>, das <Gemälde>, "die <{one_of}>"]
  thing_nom side=left: [der linke <Nachttisch>, das <Haus> links im Bild]
  thing_nom side=right: [die <Pflanze> ganz rechts, der rechte <Vogel>]
  things_nom count=many: [die <Leute>, die <Fliesen>, alle <Stühle>, die <Haare>, die <Tassen>, die <Hunde>,
    die <Bänke>, die <Giraffen>, "die <{many_of}>", "die <{many_of}>"]
  things_nom count=2: [die beiden <Lampen>]
  things_nom count=4: [die vier <Äpfel>]
  thing_dat: [dem <Tisch>, der <Banane>, dem weißen <Lieferwagen>, der <Kommode>, dem <Hemd>, der <Kuh>, der <Lampe>,
    dem <Sessel>, "der <{one_of}>"]
  thing_dat count=many: [den <Blumen>, den <Stühlen>, den <Lampen>]
  thing_gen: [des <Sofas>, der <Tür>, des <Motorrads>, der <Wand>, seiner <Mütze>, des <Teppichs>, "der <{one_of}>"]
  new_acc: [eine <Katze>, ein grünes <Ledersofa>, etwas <Wasser>, einen <Spiegel>, eine warme <Decke>, ein <Gemälde>,
    nen <hund>, einen hellen <Teppich>, die <Lampe> aus dem zweiten Bild, einen <Regenbogen>, eine <Vase>,
    eine <Stehleuchte>, eine kleine <Ente>, einen <Hocker>, ein <Kissen>, "eine <{one_of}>", "eine weitere <{one_of}>"]
  new_acc count=2: [zwei <Sessel>, zwei weitere <Tassen>, "zwei <{many_of}>"]
  new_acc count=3: [drei <Heißluftballons>, "3 <Enten>"]
  new_acc count=4: [vier rote <Tulpen>]
  new_acc count=6: [sechs <Eier>]
  new_acc count=many: [ein paar <Vögel>, mehrere <Kerzen>, eine Reihe von <Büchern>, zehn <Sterne>, "<Blumen>",
    einige <Fische>, "<{many_of}>", "ein paar <{many_of}>"]
  new_acc count=5: ["fünf <{many_of}>"]
  new_nom: [ein <Leuchtturm>, eine <Obstschale>, ein kleiner <Junge>, ein <Segelboot>, eine dunkle <Wolke>, ein <Kamin>,
    eine <Laterne>, ein <Sonnenschirm>, ein <Regal>, "eine <{one_of}>"]
  other_acc: [einen <Fuchs>, ein <Klavier>, eine <Palme>, einen blauen <Traktor>, einen <Hamburger>,
    den <Stuhl> vom Referenzbild, zwei <Hocker>, ein <sideboard>]
  other_nom: [ein <Zebra>, eine <Holzbank>, ein <Cabrio>, eine <Ananas>, ein runder <Esstisch>]
  wear: [eine <Sonnenbrille>, einen roten <Schal>, eine <Krone>, einen <Helm>]
  being_nom: [der <Mann>, das <Mädchen>, die <Katze>, der <Bär>, die ältere <Dame>]
  being_dat: [dem <Hund>, der <Frau>, dem <Baby>]
  landmark: [dem Fenster, der Couch, dem Haus, der Tür]
  place: [auf dem Tisch, "neben {landmark}", im Hintergrund, an der Wand, "vor {landmark}", in der Ecke,
    "links von {landmark}", auf dem Boden, im Vordergrund, "hinter {landmark}", "rechts neben {landmark}", am Himmel,
    auf der Fensterbank, mitten im Raum, über dem Bett]
  place side=left: [links im Bild, oben links, auf der linken Seite, ganz links, in der linken unteren Ecke,
    links hinten, in der linken Bildhälfte, linker Hand]
  place side=right: [auf der rechten Seite, rechts unten, rechts im Bild, ganz rechts, in der rechten oberen Ecke,
    rechts vorne, in der rechten Bildhälfte, am rechten Rand]
  goal: [auf das Regal, in die Mitte, an die Decke, auf die Wiese, unter den Tisch]
  goal side=left: [an den linken Rand, in die linke Ecke]
  goal side=right: [nach rechts, auf die rechte Seite]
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
  join: [", ", " und ", ", dann ", ". ", ". Außerdem: ", "; ", " und danach ", " und dann ", ". Danach ",
    " und außerdem ", ", anschließend ", " sowie ", ". Zum Schluss ", ". Und ", " & ", ", zusätzlich ",
    ". Ach ja, und "]
  aside: [", ", ". ", ", aber ", " und ", " ", " aber ", "; ", " – ", ". Aber ", ", doch ", ". Wichtig: ", ", nur "]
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
  he_of: ["Stuhl", "Tisch", "Koffer", "Baum", "Hund", "Eimer", "Sessel", "Teppich", "Korb", "Schirm", "Zaun", "Traktor",
    "Spiegel", "Topf", "Rucksack", "Pfosten"]
  it_of: ["Auto", "Sofa", "Schild", "Fahrrad", "Kissen", "Regal", "Boot", "Pferd", "Glas", "Plakat", "Kabel", "Zelt",
    "Buch", "Handtuch"]
  shot: ["die Aufnahme", "das Foto", "die Fotografie", "das Pic", "die Datei", "das Standbild", "das Dia",
    "das Rendering", "das Porträt", "das Ganze", "das gesamte Bild"]
  shot_nom: ["der Schnappschuss", "der Shot", "der Abzug", "der Scan", "{shot}", "{shot}", "{shot}"]
  shot_acc: ["den Schnappschuss", "den Shot", "den Abzug", "den Scan", "{shot}", "{shot}", "{shot}"]
  shot_dat: ["dem Schnappschuss", "der Aufnahme", "dem Foto", "dem Abzug", "dem Shot", "dem Ganzen"]
  room: ["die Stube", "das Büro", "die Diele", "das Bad", "die Wohnung", "das Esszimmer", "das Atelier",
    "die Wohnküche", "das Loft", "das Kinderzimmer"]
  in_room: ["in der Stube", "im Flur", "im Büro", "im Bad", "in der Wohnung", "im Keller", "im Salon", "im Laden",
    "im Saal"]
  client: ["meine Mutter", "meinen Chef", "eine Kundin", "unseren Vermieter", "meine Schwester", "die Agentur", "Opa",
    "den Makler"]
  asker: ["meine Frau", "mein Chef", "die Kundin", "der Verlag", "meine Tochter", "die Redaktion"]
  occasion: ["die Hochzeit", "unser Jubiläum", "das Sommerfest", "den Weihnachtsmarkt", "eine Bewerbung", "die Taufe",
    "den Winterschlussverkauf"]
  outlet: ["unsere Webseite", "den Katalog", "ein Fotobuch", "Instagram", "die Vereinszeitung", "das Exposé",
    "die Speisekarte"]
  deadline: ["heute Abend", "Freitag", "morgen früh", "Montag", "zwölf Uhr", "Ende des Monats"]
  preamble: ["das ist für {client}, also ", "ich brauche es für {outlet}, deshalb: ", "{asker} lässt ausrichten: ",
    "wir suchen ein Bild für {occasion}, daher: ", "für {outlet}: ", "{asker} ist da sehr pingelig. ",
    "es wird eine Überraschung für {client} – ", "bevor es an {client} geht, ", "wir verkaufen unser Haus, darum ",
    "das kommt auf unsere Weihnachtskarte, also ", "es wird groß auf Leinwand gedruckt, deswegen: ",
    "mein Sohn braucht es für ein Referat. ", "das soll mein neues Profilbild werden, ",
    "das habe ich letzten Sommer an der Ostsee geknipst. ", "das Foto lag jahrelang im Schuhkarton – ",
    "an dem Tag war es bitterkalt und wir hatten es eilig, also ", "gleich danach war mein Akku leer. ",
    "das hat noch mein Großvater aufgenommen; ", "wir sind dafür sechs Stunden Zug gefahren, daher ",
    "im Großen und Ganzen gefällt es mir, aber ", "irgendwas passt mir noch nicht, also ",
    "ich bin noch nicht ganz überzeugt. ", "eigentlich ein schönes Bild, nur ", "nenn mich kleinlich, aber ",
    "wir sind fast am Ziel – ", "sieht klasse aus! Jetzt ", "super, danke. Als Nächstes: ",
    "das letzte Ergebnis war spitze, nun ", "die Farben hast du vorhin toll getroffen. ",
    "genau so hatte ich es gemeint. Eins noch: ", "{asker} war begeistert. ", "zwei Sachen: ",
    "drei Wünsche hätte ich: ", "nur eine Kleinigkeit – ", "Korrekturrunde 2: ", "Änderungsliste: ",
    "aus der Besprechung von heute: ", "letzter Auftrag für heute, ", "der Text für den Flyer steht schon, also ",
    "unser Logo ist grün und wir verkaufen Fahrräder. ", "die Druckerei wartet nur bis {deadline}, deshalb ",
    "ich habe eine kleine Bäckerei, und ", "die Überschrift setzt später meine Kollegin; ",
    "das Plakat wird DIN A1, daher: ", "es ist das Märzblatt für unseren Kalender, ",
    "mit Photoshop stehe ich auf Kriegsfuß, also ", "ich habe es selbst versucht und aufgegeben. ",
    "entschuldige die erneute Störung, aber ", "ich kenne den Fachbegriff nicht, jedenfalls: ",
    "unser Grafiker ist krank, darum frage ich hier: ", "damit {asker} es endlich freigibt, ", "nur so zum Spaß: ",
    "um eine Wette mit meinem Bruder zu klären, ", "weil es in die Lokalzeitung kommt, ",
    "im Frühling eröffnen wir den Biergarten, also ", "der Winter ist bei uns Hochsaison. ",
    "draußen regnet es und ich sortiere alte Alben – ", "meine Nichte wird sechs und liebt Pferde. ",
    "wir kommen gerade aus dem Schwarzwald zurück, und ", "Frau Weiß von nebenan möchte einen Abzug, deshalb: ",
    "es ist für die goldene Hochzeit meiner Eltern, also ", "zum Hintergrund: Ich führe eine kleine Pension. ",
    "das Kleingedruckte habe ich gelesen, die Rechte liegen bei uns, also ",
    "bei Kaffee und Kuchen haben wir beschlossen: ", "cool, das hat geklappt. ",
    "es soll später über dem Sofa hängen, daher ", "mein Buch erscheint im Herbst, das hier ist Seite 12. ",
    "keine große Sache, aber ", "warme Grüße aus Wien! ", "der Chef hat grünes Licht gegeben, somit: "]
  afterthought: [", es ist für {client}", ", weil ich es für {outlet} brauche", " – wir brauchen es für {occasion}",
    ", {asker} besteht darauf", ". Es wird ein Geschenk für {client}", " (ist für {outlet})",
    ", sonst gibt {asker} es nicht frei", ", ich will es danach ausdrucken", ", es kommt nämlich auf ein großes Plakat",
    " – das wird unsere Osterkarte", ", damit es in den Sommerprospekt kann", ", den Text setzt später jemand anderes",
    " (wird auf eine Tasse gedruckt)", ", wir verkaufen nämlich das Auto", ", geht das?", ". Ist das machbar?",
    " – oder ist das zu schwierig?", ", kriegst du das hin?", ". Lässt sich das noch retten?",
    " (falls das überhaupt geht)", ". Kann man da was machen?", ", oder ist da Hopfen und Malz verloren?",
    ", ich brauche es bis {deadline}", " – Abgabe ist {deadline}", ". Am Donnerstag geht es in den Druck",
    " (eilt nicht)", ", so schnell wie möglich", ", mein Zug fährt in einer Stunde", ", aber bitte sorgfältig",
    ". Es muss echt aussehen", ", ohne dass man die Bearbeitung bemerkt", " (möglichst glaubwürdig)",
    ", lass dir ruhig Zeit", ". Bitte kein Pfusch", ", so wie es ein Profi täte", ", das ist mir wirklich wichtig",
    ". Ganz im Ernst", " – darauf kommt es an", " (unbedingt)", ", das wär's auch schon", ", tausend Dank",
    ". Vielen Dank im Voraus", " – du rettest mir den Tag", " (danke dir)", ", dafür gebe ich einen Kaffee aus",
    ". Schönes Wochenende", ", das wurmt mich seit dem letzten Winter",
    " – ist mir erst am großen Bildschirm aufgefallen", ". Auf meinem kleinen Handy schaffe ich das nicht",
    " (lange Geschichte)", ". Es ist unser einziges Foto von dem Tag", ", dann gibt der Chef grünes Licht",
    " (unser Heft ist das mit dem gelben Logo)", ". Das Buch spielt im Frühling auf dem Land",
    " – das Rote Kreuz will es für ein Faltblatt", ", die Bildunterschrift steht nämlich schon",
    " (der Rahmen misst 30 mal 40)", ". Es kommt neben die Küchenuhr", ", wenn es keine Umstände macht",
    ", du weißt schon, was ich meine"]
  proviso: ["ohne [T {thing_acc}] zu verschieben", "ohne dabei [T {thing_acc}] anzurühren",
    "ohne [T {thing_acc}] zu entfernen", "ohne [T {thing_acc}] abzuschneiden",
    "ohne dass [T {thing_nom}] verloren geht", "wobei [T {thing_nom}] an Ort und Stelle bleibt",
    "sodass [T {things_nom}] erhalten bleiben", "ohne an [T {thing_dat}] etwas zu ändern",
    "unter Beibehaltung [T {thing_gen}]"]
  proviso scope=whole: ["ohne die Möbel zu verrücken", "ohne die Einrichtung umzustellen",
    "ohne etwas hinzuzufügen oder wegzunehmen", "ohne die Raumaufteilung anzutasten",
    "ohne dass sich am Grundriss etwas ändert", "wobei alle Möbel an ihrem Platz bleiben",
    "sodass die Anordnung im Raum dieselbe bleibt", "bei unveränderter Möblierung", "unter Wahrung der Raumaufteilung",
    "ohne Mobiliar und Deko auszutauschen", "ohne das Zimmer umzuräumen", "ohne den Bildausschnitt zu beschneiden",
    "während alles andere so bleibt wie bisher", "ohne dass sonst irgendetwas verschwindet",
    "ohne Änderungen an der Einrichtung", "ohne dass es {comparative} wird", "ohne {picture} {comparative} zu machen",
    "ohne {aspect} zu verändern", "ohne dabei {aspect} anzutasten", "ohne {the_raised} zu erhöhen",
    "ohne zusätzliche Lampen einzubauen", "wobei Licht und Farben gleich bleiben"]
  proviso scope=background: ["ohne [T den <Hintergrund>] anzutasten", "wobei [T der <Hintergrund>] gleich bleibt"]
  proviso_after: [", ", " "]
  comparative action=brighten: ["heller", "{brighter}", "weniger {dark}"]
  comparative action=darken: ["dunkler", "{darker}", "weniger hell"]
  comparative action=warm: ["wärmer", "{warmer}", "weniger {coolish}"]
  comparative action=cool: ["kühler", "{cooler}", "weniger {warmish}"]
  comparative action=saturate: ["bunter", "farbintensiver", "weniger blass"]
  comparative action=desaturate: ["blasser", "weniger bunt", "weniger gesättigt"]
  comparative action=raise_contrast: ["kontrastreicher", "kontraststärker", "weniger {flat}"]
  comparative action=lower_contrast: ["kontrastärmer", "flauer", "weniger {punchy}"]
  comparative action=sharpen: ["schärfer", "weniger {fuzzy}"]
  comparative action=blur: ["unschärfer", "verschwommener", "weniger scharf"]
  excess action=brighten: ["dunkel", "{dark}", "unterbelichtet"]
  excess action=darken: ["hell", "grell", "überbelichtet"]
  excess action=warm: ["kalt", "{coolish}"]
  excess action=cool: ["warm", "gelb", "{warmish}"]
  excess action=saturate: ["blass", "farblos", "{pale}"]
  excess action=desaturate: ["bunt", "knallig", "übersättigt"]
  excess action=raise_contrast: ["flau", "{flat}"]
  excess action=lower_contrast: ["kontrastreich", "{punchy}"]
  excess action=sharpen: ["unscharf", "{fuzzy}"]
  raised action=brighten: ["Helligkeit", "Belichtung", "Lichtstärke"]
  raised action=warm: ["Wärme", "Farbwärme"]
  raised action=saturate: ["Sättigung", "Farbintensität", "Farbsättigung"]
  raised action=raise_contrast: ["Kontrast", "Bildkontrast"]
  raised action=sharpen: ["Schärfe", "Detailschärfe"]
  raised action=blur: ["Unschärfe", "Weichzeichnung"]
  raised action=cool: ["Kühle", "Blauanteil"]
  lowered action=darken: ["Helligkeit", "Belichtung", "Lichtstärke"]
  lowered action=cool: ["Wärme", "Farbwärme"]
  lowered action=desaturate: ["Sättigung", "Farbintensität", "Farbsättigung"]
  lowered action=lower_contrast: ["Kontrast", "Bildkontrast"]
  lowered action=blur: ["Schärfe", "Detailschärfe"]
  lowered action=sharpen: ["Unschärfe", "Weichzeichnung"]
  lowered action=warm: ["Kühle", "Blauanteil"]
  the_raised action=brighten: ["{lum}", "die Helligkeit"]
  the_raised action=warm: ["die Wärme", "den Gelbanteil"]
  the_raised action=saturate: ["{sat}", "die Sättigung"]
  the_raised action=raise_contrast: ["{con}", "den Kontrast"]
  the_raised action=sharpen: ["{acuity}", "die Schärfe"]
  the_raised action=blur: ["{haze}", "die Unschärfe"]
  the_raised action=cool: ["den Blauanteil", "die Kühle des Lichts"]
  the_lowered action=darken: ["{lum}", "die Helligkeit"]
  the_lowered action=cool: ["die Wärme", "den Gelbanteil"]
  the_lowered action=desaturate: ["{sat}", "die Sättigung"]
  the_lowered action=lower_contrast: ["{con}", "den Kontrast"]
  the_lowered action=blur: ["{acuity}", "die Schärfe"]
  the_lowered action=sharpen: ["{haze}", "die Unschärfe"]
  the_lowered action=warm: ["den Blauanteil", "die Kühle des Lichts"]
  aspect action=keep: ["{lum}", "{sat}", "{con}", "{acuity}", "den Weißabgleich", "die Farben", "die Farbtemperatur",
    "die Beleuchtung", "die Lichtstimmung", "die Schatten"]
  same_aspect action=keep: ["gleiche Belichtung", "gleiche Farben", "gleicher Kontrast", "derselbe Weißabgleich",
    "dieselbe Schärfe", "gleiche Sättigung", "dieselbe Lichtstimmung"]
  together scope=whole: ["mach {picture} {comparative}| und |{comparative}", "{comparative}| und |{bit} {comparative}",
    "{comparative}|, |{comparative}| und |{comparative}", "{shot_nom} soll {comparative}|, aber |{comparative} werden",
    "kannst du {room} {comparative}| und zugleich |{comparative} machen?",
    "nicht nur {comparative}|, sondern auch |{comparative}", "{shot_nom} ist zu {excess}| und |zu {excess}",
    "viel zu {excess}|, |zu {excess}", "{room} wirkt zu {excess}| und |{excess}",
    "{raise} {the_raised}| und |{the_raised}", "{lower} {the_lowered}| sowie |{the_lowered}",
    "{raised}|, |{raised}| und |{raised} {upward}", "{lowered}| und |{lowered} {bit} {downward}",
    "mehr {raised}|, |weniger {lowered}", "{shot_nom} braucht mehr {raised}| und |{raised}",
    "{raised} rauf|, |{lowered} runter", "{same_aspect}|, nur |{comparative}",
    "{bit} {comparative}|, aber |{same_aspect}"]
orders:
  add: ["füge [P {place}] [N {new_acc}] hinzu", "[N {new_acc}] hinzufügen", "setz [N {new_acc}] [P {goal}]",
    "[P {place}] fehlt noch [N {new_nom}]", "ich hätte gern [N {new_acc}] [P {place}]",
    "kannst du [P {place}] [N {new_acc}] einfügen", "was wäre, wenn [P {place}] [N {new_nom}] wäre",
    "gib [T {being_dat}] [N {wear}]", "[T {being_nom}] soll [N {wear}] tragen",
    "[P {place}] sollte [N {new_nom}] zu sehen sein", "noch [N {new_acc}] dazu", "mach mal [N {new_acc}] rein",
    "häng [N ein <Bild>] [P an die Wand]", "ergänze {picture} um [N {new_acc}]",
    "es soll [N {new_nom}] eingefügt werden", "platzier [N {new_acc}] [P {place}]",
    "stell [N <Salz> und <Pfeffer>] [P auf den Tisch]", "füg [N {new_acc}] ein", "stell noch [N {new_acc}] [P {goal}]",
    "bau [P {place}] [N {new_acc}] ein", "pack [N {new_acc}] [P {goal}]",
    "[P {place}] würde sich [N {new_nom}] gut machen", "[P {place}] könnte ich mir [N {new_acc}] vorstellen",
    "montieren Sie bitte [N {new_acc}] ins Bild", "zauber mir [N {new_acc}] [P {goal}]",
    "[P {goal}] gehört noch [N {new_nom}]", "wie wäre es mit [N einer <{one_of}>] [P {place}]?",
    "leg [N {new_acc}] dazu, damit es nicht so leer aussieht", "{picture} verträgt noch [N {new_acc}]",
    "klatsch [N {new_acc}] [P {goal}]", "hau noch [N {new_acc}] rein", "schummel [N {new_acc}] ins Bild",
    "retuschier [P {place}] [N {new_acc}] hinein", "bring [P {place}] [N {new_acc}] unter",
    "spendier [T {being_dat}] [N {wear}]", "{shot_nom} schreit nach [N einer <{one_of}>]",
    "[N {new_nom}] [P {place}] könnte nicht schaden", "kopier mir [N {new_acc}] [P {goal}]",
    "statte [T das <Kind>] mit [N einem <Helm>] aus",
    "[T der <Tisch>] ist so kahl, schmück ihn mit [N einer <Obstschale>]",
    "[P {place}] ist noch Platz, da darf [N {new_nom}] hin", "siehst du [T das <Regal>]? Darauf kommt [N {new_nom}]",
    "schau dir [T die <Frau>] an und zieh ihr [N einen <Mantel>] an",
    "[P {place}] klafft eine Lücke, füll sie mit [N einer <{one_of}>]",
    "[T der <Mann>] hat die Hände frei, reich ihm [N eine <{one_of}>]",
    "[P {place}] ist nichts los – dort wünsche ich mir [N {new_acc}]",
    "was [T den <Korb>] angeht: Bestück ihn mit [N einer <{one_of}>]"]
  add count=many: ["füge [N ein paar \"<Luftballons>\"] hinzu", "verteil [N jede Menge <{many_of}>] im Bild"]
  add count=1: ["füg [N noch eine <{one_of}>] hinzu", "stell [N eine zweite <{one_of}>] daneben",
    "[N noch so einen <Stuhl>] bitte", "[N eine <{one_of}>] mehr", "es sind zwei [N <{many_of}>], ich will drei",
    "[N die <{one_of}>] gefällt mir, davon bitte noch eine",
    "[N der <{he_of}>] steht so allein, gesell ihm einen zweiten dazu",
    "[N die <{many_of}>] sind gut, gib mir ein Exemplar mehr davon", "duplizier [N das <{it_of}>] einmal",
    "da ist [N ein <{it_of}>] zu wenig"]
  add count=2: ["aus den zwei [N <{many_of}>] sollen vier werden",
    "[N die <{many_of}>] mag ich, leg noch zwei davon nach"]
  add count=3: ["reih [P {place}] [N drei <{many_of}>] auf"]
  add count=4: ["arrangier [N vier zusätzliche <{many_of}>] [P {place}]"]
  add count=6: ["drapier [N ein halbes Dutzend <{many_of}>] [P {place}]"]
  add side=left: ["[P links] ist es leer, quetsch da [N einen <{he_of}>] hin"]
  add side=right: ["[P rechts] ist was frei, dort kannst du [N ein <{it_of}>] einsetzen"]
  remove: ["entferne [T {thing_acc}]", "[T {thing_acc}] entfernen", "[T {thing_nom}] muss weg",
    "nimm [T {thing_acc}] [P vom Tisch]", "ich will [T {thing_acc}] nicht im Bild haben",
    "zeig {picture} ohne [T {thing_acc}]", "weg mit [T {thing_dat}]", "kannst du [T {thing_acc}] wegretuschieren",
    "[T {things_nom}] sollen verschwinden", "lösch [T {thing_acc}] raus", "[T {thing_nom}] gehört da nicht hin",
    "lass [T {thing_acc}] weg", "[T {thing_nom}] soll gelöscht werden", "mach [T {thing_acc}] weg",
    "entfern [T die <Leuchte>] [P über dem Esstisch]", "[T den <Text>] ausradieren",
    "[T {things_nom}] stören, raus damit", "räum [T {thing_acc}] weg", "schmeiß [T {thing_acc}] raus",
    "[T {thing_acc}] bitte wegstempeln", "[T {thing_nom}] stört mich", "auf [T {thing_acc}] kann ich verzichten",
    "lass [T {thing_acc}] verschwinden", "würden Sie [T {thing_acc}] herausnehmen?",
    "befrei {picture} von [T {thing_dat}]", "[T {thing_nom}] kann raus", "[T {thing_nom}] hat da nichts zu suchen",
    "beseitige [T {thing_acc}], damit man mehr sieht", "kick [T {thing_acc}] raus",
    "tilge [T {thing_acc}] aus {shot_dat}", "[T {thing_acc}] rauspinseln", "zauber [T {thing_acc}] fort",
    "schaff mir [T {thing_acc}] aus den Augen", "[T {thing_nom}] fliegt raus", "verbann [T {thing_acc}] aus {shot_dat}",
    "[T {thing_acc}] mit dem Reparaturpinsel ausflecken", "erspar mir [T {thing_acc}]",
    "tu so, als hätte es [T {thing_acc}] nie gegeben", "entsorg [T {thing_acc}]",
    "[T {thing_nom}] soll sich in Luft auflösen", "[T der <{he_of}>] ist ein Schandfleck, hau ihn weg",
    "siehst du [T die <{one_of}>]? Die brauche ich nicht", "such [T das <{it_of}>] und klon es weg",
    "[T {things_nom}] lenken ab, eliminier sie", "[T der <Mann>] ist uns ins Bild gelaufen, schneid ihn heraus",
    "was [T die <{one_of}>] betrifft: Die kann ersatzlos entfallen",
    "ich habe [T das <{it_of}>] übersehen, shop es bitte raus",
    "[P {place}] ist [T ein <{he_of}>], den will ich loswerden"]
  remove count=many: ["keine [T <Menschen>] mehr", "[T die <{many_of}>] müssen alle weg",
    "nimm [T jede einzelne <{one_of}>] raus", "entferne [T die <{many_of}>], und zwar alle",
    "es soll [T keine einzige <{one_of}>] übrig bleiben", "[T die <{many_of}>] nerven, miste sie allesamt aus",
    "wo immer du [T eine <{one_of}>] findest, radier sie weg", "feg [T sämtliche <{many_of}>] restlos aus dem Bild",
    "[T jeder einzelne <{he_of}>] ist zu streichen"]
  remove scope=background: ["entferne [T den <Hintergrund>]"]
  remove count=1: ["[T ein <{it_of}>] weniger, bitte"]
  remove count=2: ["da sind [T zwei <{many_of}>], wirf sie beide hinaus"]
  remove count=3: ["sortier [T drei der <{many_of}>] aus"]
  remove side=left: ["[T der <{he_of}> links] ist im Weg, trag ihn fort", "blende [T die linke <{one_of}>] aus"]
  remove side=right: ["[T das <{it_of}> rechts] verdirbt alles, ab damit in die Tonne",
    "maskier [T den rechten <{he_of}>] weg"]
  replace: ["ersetze [T {thing_acc}] durch [N {other_acc}]", "tausch [T {thing_acc}] gegen [N {other_acc}] aus",
    "[N {other_nom}] statt [T {thing_gen}]", "verwandle [T {thing_acc}] in [N {other_acc}]",
    "mach aus [T {thing_dat}] [N {other_acc}]", "[T {thing_nom}] soll [N {other_nom}] sein",
    "[T {thing_nom}] -> [N {other_nom}]", "anstelle [T {thing_gen}] möchte ich [N {other_acc}]",
    "[T {thing_acc}] durch [N {other_acc}] ersetzen", "mach [N {other_acc}] daraus",
    "könntest du [N {other_acc}] für [T {thing_acc}] einsetzen", "was, wenn [T {thing_nom}] [N {other_nom}] wäre",
    "[T {things_nom}] sollen durch [N {other_acc}] ersetzt werden",
    "wo jetzt [T {thing_nom}] ist, soll [N {other_nom}] hin", "aus [T {thing_dat}] wird [N {other_nom}]",
    "lieber [N {other_nom}] als [T {thing_nom}]", "ändere [T {backdrop}] in [N {scenery}]",
    "wechsle [T {thing_acc}] gegen [N {other_acc}] aus", "[T {thing_nom}] raus, dafür [N {other_nom}] rein",
    "setz [N {other_acc}] an die Stelle [T {thing_gen}]", "statt [T {thing_dat}] hätte ich gern [N {other_acc}]",
    "[T {thing_nom}] soll Platz machen für [N {other_acc}]", "bau [T {thing_acc}] in [N {other_acc}] um",
    "tauschen Sie [T {thing_acc}] bitte gegen [N {other_acc}]",
    "als Ersatz für [T {thing_acc}] kommt [N {other_nom}] hin",
    "[N {other_nom}] würde besser passen als [T {thing_nom}]", "nicht [T {thing_nom}], sondern [N {other_nom}]",
    "[T {thing_acc}] gegen [N {other_acc}] eintauschen", "der Kunde will [N {other_acc}] anstatt [T {thing_gen}]",
    "lässt sich [T {thing_nom}] durch [N {other_acc}] austauschen?", "wandle [T {thing_acc}] in [N {other_acc}] um",
    "morph [T {thing_acc}] zu [N einer <{one_of}>]", "[T {thing_nom}] soll [N einem <{he_of}>] weichen",
    "lass [N {other_acc}] für [T {thing_acc}] einspringen", "[N {other_nom}] löst [T {thing_acc}] ab",
    "verzauber [T {thing_acc}] in [N {other_acc}]", "modellier [T {thing_acc}] zu [N einem <{it_of}>] um",
    "opfere [T {thing_acc}] zugunsten [N einer <{one_of}>]", "wäre [T {thing_nom}] doch bloß [N {other_nom}]",
    "fliegender Wechsel: [T {thing_nom}] geht, [N {other_nom}] kommt",
    "überschreib [T {thing_acc}] mit [N einem <{it_of}>]", "vergiss [T {thing_acc}], nimm dafür [N {other_acc}]",
    "[N {other_nom}] übernimmt den Platz [T {thing_gen}]",
    "siehst du [T den <{he_of}>]? Mach ihn zu [N einer <{one_of}>]",
    "[T die <{one_of}>] ist öde, an ihre Stelle gehört [N {other_nom}]",
    "schnapp dir [T das <{it_of}>] und wechsel es gegen [N {other_acc}]",
    "[T {things_nom}] langweilen mich, stattdessen bitte [N {other_acc}]",
    "[T der <{he_of}>] war nur ein Platzhalter, für ihn kommt [N {other_nom}]",
    "[T die <{one_of}>] führen wir nicht mehr, zeig statt ihrer [N {other_acc}]",
    "heb [T das <{it_of}>] heraus und montier [N {other_acc}] dorthin, wo es war",
    "was [T den <{he_of}>] angeht: Der sollte eigentlich [N {other_nom}] sein"]
  replace scope=background: ["nimm als [T <Hintergrund>] [N {scenery}]",
    "[T der <Hintergrund>] ist fad, stanz dafür [N {scenery}] ein"]
  replace count=many: ["[T die <{many_of}>] sind falsch, sie sollen ausnahmslos [N <Kürbisse>] werden",
    "überall, wo [T eine <{one_of}>] ist, will ich stattdessen [N {other_acc}]",
    "transformier [T jeden einzelnen <{he_of}>] in [N {other_acc}]"]
  replace count=2: ["da sind [T zwei <{many_of}>], tausch sie beide gegen [N <Palmen>]"]
  replace count=3: ["funktionier [T alle drei <{many_of}>] zu [N <Laternen>] um"]
  replace side=left: ["[T die <{one_of}> links] passt nicht, aus ihr soll [N {other_nom}] werden",
    "substituier [T das linke <{it_of}>] durch [N {other_acc}]"]
  replace side=right: ["[T der <{he_of}> rechts] hat ausgedient, sein Nachfolger wird [N {other_nom}]",
    "gestalte [T die rechte <{one_of}>] zu [N einem <{it_of}>] um"]
  recolour: ["mach [T {thing_acc}] [N {colour}]", "färbe [T {thing_acc}] [N {colour}] ein",
    "[T {thing_nom}] soll aus [N {material}] sein", "ändere die Farbe [T {thing_gen}] zu [N {colour}]",
    "[T {thing_acc}] von braun auf [N {colour}] ändern", "[T {thing_nom}] -> [N {colour}]",
    "ich hätte [T {thing_acc}] lieber in [N {colour}]", "[T {things_nom}] sollten [N {colour}] sein",
    "streich [T die <Wand>] [N {colour}]", "kannst du [T {thing_acc}] [N {colour}] lackieren",
    "mach [T die <Kuh>] [N schwarz-weiß]", "mach [T das <Hemd> des Mannes] [N {colour}]",
    "wie sähe [T {thing_nom}] in [N {colour}] aus", "gib [T {thing_dat}] eine Oberfläche aus [N {material}]",
    "[N {colour}] statt grau für [T {thing_acc}]", "[T {thing_nom}] muss [N {colour}] umgefärbt werden",
    "verpass [T {thing_dat}] [N ein Blumenmuster]", "tön [T {backdrop}] [N {colour}]",
    "mal [T {thing_acc}] [N {colour}] an", "[T {thing_acc}] [N {colour}] überstreichen",
    "färb [T {thing_acc}] auf [N {colour}] um", "gibt es [T {thing_acc}] auch in [N {colour}]?",
    "[N {colour}] würde [T {thing_dat}] besser stehen", "bezieh [T das <Sofa>] mit [N grünem Samt]",
    "zeigen Sie mir [T {thing_acc}] in [N {material}]", "[T {thing_nom}] bekommt einen Anstrich in [N {colour}]",
    "sprüh [T {thing_acc}] [N {colour}] an", "[T {things_nom}] bitte in [N {colour}]",
    "probier bei [T {thing_dat}] mal [N {colour}] aus", "lackier [T {thing_acc}] [N {colour}], damit es zum Rest passt",
    "neue Farbe für [T {thing_acc}]: [N {colour}]", "[T {thing_nom}] gefiele mir in [N {material}] besser",
    "pinsel [T {thing_acc}] [N {colour}] an", "beiz [T {thing_acc}] [N dunkelbraun]",
    "tünch [T die <Mauer>] [N {colour}]", "folier [T das <Auto>] in [N {colour}]",
    "zieh den Farbton [T {thing_gen}] auf [N {colour}]", "verkleide [T {thing_acc}] mit [N {material}]",
    "tunk [T {thing_acc}] in [N rote] Farbe", "[T {thing_nom}] käme in [N {colour}] richtig gut",
    "leg mir [T {thing_acc}] in der Farbvariante [N {colour}] an", "[T {thing_acc}] [N {colour}] pulverbeschichten",
    "lass [T {thing_acc}] in [N {colour}] erstrahlen", "meine Frau wünscht sich [T {thing_acc}] in [N {colour}]",
    "siehst du [T den <{he_of}>]? Den will ich in [N {colour}]",
    "[T die <{one_of}>] ist jetzt braun, sie soll aber [N {colour}] werden",
    "maskier [T das <{it_of}>] und dreh seinen Farbton auf [N {colour}]",
    "[T {things_nom}] beißen sich mit dem Rest, übermal sie [N {colour}]",
    "nimm [T den <{he_of}>] und lasier ihn [N {colour}]",
    "was [T die <{one_of}>] betrifft: Die wäre in [N {colour}] schöner",
    "[T das <{it_of}>] wirkt billig, fertige es aus [N {material}]",
    "[T der <{he_of}>] hat die falsche Farbe, er gehört [N {colour}]"]
  recolour count=many: ["[T die <{many_of}>] sind so verschieden, spritz sie allesamt [N {colour}]",
    "bemal [T jede einzelne <{one_of}>] [N {colour}]", "wo immer [T ein <{he_of}>] ist, soll er [N {colour}] sein"]
  recolour count=2: ["da sind [T zwei <{many_of}>], glasier sie beide [N {colour}]"]
  recolour count=3: ["[T drei der <{many_of}>] kriegen die Farbe [N {colour}]"]
  recolour count=4: ["[T alle vier <{many_of}>] auf [N {colour}] umlackieren"]
  recolour side=left: ["schau dir [T die <{one_of}> links] an und emaillier sie [N {colour}]",
    "[T der linke <{he_of}>] wird [N {colour}]"]
  recolour side=right: ["such [T das <{it_of}> rechts] und überzieh es mit [N {material}]",
    "überpinsel [T die rechte <{one_of}>] in [N {colour}]"]
  alter: ["lass [T das <Kind>] [N {pose}]", "[T {being_nom}] soll [N {pose}]", "[N öffne] [T die <Tür>]",
    "mach [T {thing_acc}] [N größer]", "schieb [T {thing_acc}] [N an die Wand]", "[T {thing_acc}] [N verkleinern]",
    "könnte [T {being_nom}] [N {pose}]", "ich möchte, dass [T {being_nom}] [N traurig guckt]",
    "[T {thing_nom}] sollte [N alt und kaputt] aussehen", "[N dreh] [T {thing_acc}] um",
    "[T {things_nom}] müssen [N weiter nach hinten]", "bring [T den <Hund>] dazu, [N sich hinzulegen]",
    "[T das <Fenster>] [N zumachen]", "[N heb] [T seinen linken <Arm>]", "[N kipp] [T {thing_acc}] leicht",
    "rück [T {thing_acc}] [N ein Stück nach vorn]", "[T {thing_acc}] [N geraderichten]",
    "[N zerknüll] [T das <Plakat>]", "siehst du [T den <{he_of}>]? Der soll [N doppelt so groß] sein",
    "nimm [T die <{one_of}>] und [N leg sie auf die Seite]", "[T der <Mann>] wirkt steif, er soll [N {pose}]",
    "[T {being_nom}] darf [N zwanzig Jahre altern]"]
  write: ["schreib \"[Q {text}]\" auf [T das <Schild>]", "ändere den Text auf [T {thing_dat}] zu „[Q {text}]“",
    "auf [T der <Tafel>] soll [Q {text}] stehen", "ersetze \"Ausgang\" durch \"[Q {text}]\"",
    "füge [P {place}] den Schriftzug '[Q {text}]' hinzu", "[T {thing_acc}] mit „[Q {text}]“ beschriften",
    "kannst du [P oben] \"[Q {text}]\" hinschreiben", "die Aufschrift soll lauten: [Q {text}]"]
  restyle scope=whole: ["mach [N ein Aquarell] daraus", "{picture} im Stil von [N van Gogh]",
    "es soll [N {season}] sein", "[N {style}]", "wandle {picture} in [N {style}] um", "lass es [N schneien]",
    "wie sähe {picture} bei [N Nebel] aus", "ich hätte {picture} gern als [N {style}]",
    "richte den Raum [N skandinavisch] ein", "verpass {shot_dat} einen [N Cyberpunk]-Look",
    "interpretier {shot_acc} als [N {style}] neu", "so, wie [N Monet] es gemalt hätte",
    "{shot_nom} soll als [N {style}] durchgehen", "verleg die Szene in den [N Winter]",
    "trimm {room} auf [N Landhausstil]", "nimm {shot_acc} und zeichne alles als [N Manga] nach",
    "lass über allem [N ein Gewitter] aufziehen"]
  describe scope=whole: [ein Foto von einem sitzenden Hund, zwei Katzen schlafen auf einem Sofa,
    "ein alter Mann, lachend", ein helles Wohnzimmer mit Kamin, "eine Frau, die im Regen Rad fährt",
    roter Bus vor einem Bahnhof, Aufnahme eines Vogels mit ausgebreiteten Flügeln, Kinder spielen am Strand]
  keep: ["lass [T {thing_acc}] so, wie es ist", "[T {thing_acc}] nicht anfassen", "entferne [T {thing_acc}] nicht",
    "[T {thing_nom}] muss bleiben", "ohne [T {thing_acc}] zu verändern",
    "[T {things_nom}] dürfen nicht gelöscht werden", "behalte [T die <Beleuchtung>] bei",
    "Finger weg von [T {thing_dat}]", "[T {thing_acc}] bitte in Ruhe lassen",
    "an [T {thing_dat}] soll sich nichts ändern", "[T {thing_nom}] passt so", "[T {thing_nom}] ist tabu",
    "mach einen Bogen um [T {thing_acc}]", "pfusch nicht an [T {thing_dat}] herum", "[T {things_nom}] sind mir heilig",
    "[T den <{he_of}>] mag ich, also verschon ihn"]
  keep scope=whole: [der Rest bleibt gleich, ohne sonst etwas zu ändern, alles andere beibehalten, sonst nix ändern,
    ansonsten alles beim Alten lassen, die Einrichtung bleibt unangetastet, an den Farben nichts drehen,
    "am Übrigen wird nicht gerüttelt", "ansonsten ist alles in Butter", "den Rest eins zu eins übernehmen",
    "darüber hinaus keine Experimente", "ändere {aspect} nicht", "{aspect} bitte beibehalten",
    "lass {aspect} unverändert", "mach es nicht {comparative}", "es darf nicht {comparative} werden",
    "{the_lowered} auf keinen Fall {downward}", "füge keine Lampen hinzu", "keine neuen Lichtquellen",
    "{same_aspect} wie vorher"]
  keep scope=background: ["[T der <Hintergrund>] bleibt, wie er ist", "gleicher [T <Hintergrund>]",
    "[T der <Hintergrund>] ist Sperrgebiet", "rühr [T die <Kulisse>] nicht an",
    "[T der <Hintergrund>] sitzt, den bitte so belassen"]
  brighten scope=whole: ["mach {picture} heller", es ist viel zu dunkel, weniger düster, füge mehr Licht hinzu,
    "kannst du {picture} aufhellen", Helligkeit rauf, ich wünsche mir mehr Tageslicht im Raum,
    "{raise} {lum}", "{lum} {bit} {upward}", "{picture} soll {bit} {brighter} werden",
    "mach {picture} weniger {dark}", "{picture} ist mir zu {dark}", "der Raum ist nicht {bright} genug",
    zieh die Belichtung eine Blende hoch, das Foto ist total abgesoffen, hell das Ganze etwas auf,
    man erkennt vor lauter Dunkelheit kaum was, die Aufnahme ist unterbelichtet,
    "könnten Sie es eine Spur heller ziehen?", für den Druck muss es heller werden, "hol {picture} aus dem Dunkeln",
    es dürfte ruhig heller sein, Belichtung ins Plus korrigieren, das ist ja zappenduster, dem Bild fehlt Licht,
    flute den Raum mit Tageslicht, hier drin ist es wie in einer Höhle, dreh den Dimmer voll auf,
    "lass mehr Licht herein, damit das Zimmer größer wirkt", die Lampen sollen stärker leuchten,
    bring Licht in die Bude, leuchte die Küche bis in jede Ecke aus, "ich wünsche mir eine helle, luftige Stimmung",
    die Beleuchtung hochfahren, diese Funzeln geben viel zu wenig Licht, vertreib die Finsternis aus dem Flur,
    das Wohnzimmer kriegt zu wenig Licht ab, "belichte {shot_acc} eine Blende reichlicher", "+0,7 EV",
    "Belichtungsregler auf +1,2", "wölb die Gradationskurve nach oben", "schieb das Histogramm nach rechts",
    "{shot_acc} ganzflächig abwedeln", "Tiefen rauf und Lichter rauf", "erhelle {room}", "aufhellen",
    "einen Hauch heller", "{shot_nom} ist duster wie die Nacht", "ich habe zu knapp belichtet, gleich das aus",
    "nimm {shot} und pushe die Helligkeit", "{in_room} sieht man die Hand vor Augen nicht",
    "{in_room} ist es düster, ändere das", "verdopple die Wattzahl {in_room}", "mach auf High Key",
    "weniger Dunkel, mehr Licht", "{shot_nom} kommt im Druck zu dunkel", "gönn {shot_dat} mehr Licht",
    "helle {room} auf", "{room} aufhellen", "{room} besser ausleuchten", "erleuchte {room}", "dimm das Licht hoch",
    "regle das Licht herauf", "verstärk die Beleuchtung", "{shot_acc} überbelichten"]
  brighten: ["hell [T {thing_acc}] auf"]
  darken scope=whole: ["dunkle {picture} ab", dimm das Licht, "{picture} ist zu hell", Helligkeit reduzieren,
    nicht so grell, der Raum sollte dunkler sein,
    "{lower} {lum}", "{lum} {bit} {downward}", "{picture} soll {bit} {darker} werden",
    "mach {picture} weniger {bright}", "{picture} ist mir zu {bright}", "der Raum ist nicht {dark} genug",
    zieh die Belichtung eine Blende runter, das Foto ist total überstrahlt, dunkel das Ganze etwas ab,
    man erkennt vor lauter Helligkeit kaum was, die Aufnahme ist überbelichtet,
    "könnten Sie es eine Spur dunkler ziehen?", für den Druck muss es dunkler werden,
    "lass {picture} im Schatten versinken", es dürfte ruhig dunkler sein, Belichtung ins Minus korrigieren,
    das blendet ja richtig, das Bild hat zu viel Licht abbekommen, tauch den Raum ins Halbdunkel,
    hier drin ist es wie unter Flutlicht, dreh den Dimmer fast ganz zu,
    "lass weniger Licht herein, damit man schlafen kann", die Lampen sollen schwächer leuchten, nimm Licht raus,
    verdunkle das Schlafzimmer, "ich wünsche mir eine dämmrige, düstere Stimmung", die Beleuchtung herunterfahren,
    diese Strahler geben viel zu viel Licht, dämpf das Licht für den Filmabend, Schluss mit der Festbeleuchtung,
    "belichte {shot_acc} eine Blende knapper", "-0,7 EV", "Belichtungsregler auf -1,2",
    "wölb die Gradationskurve nach unten", "schieb das Histogramm nach links",
    "{shot_acc} ganzflächig dunkler nachbelichten", "Tiefen runter und Lichter runter", "verdüstere {room}", "abdimmen",
    "einen Hauch dunkler", "{shot_nom} ist gleißend hell", "ich habe zu reichlich belichtet, gleich das aus",
    "nimm {shot} und drück die Helligkeit", "{in_room} braucht man eine Sonnenbrille, so hell ist es",
    "{in_room} ist es grell, ändere das", "halbier die Wattzahl {in_room}", "mach auf Low Key",
    "weniger Licht, mehr Dunkel", "{shot_nom} kommt im Druck zu hell", "entzieh {shot_dat} etwas Licht",
    "dunkle {room} ab", "{room} abdunkeln", "{room} schwächer ausleuchten", "verfinstere {room}",
    "dimm das Licht runter", "regle das Licht herunter", "schwäch die Beleuchtung ab", "{shot_acc} unterbelichten"]
  darken: ["mach [T {thing_acc}] dunkler", "[T {backdrop}] abdunkeln"]
  warm scope=whole: [mach das Licht wärmer, "gemütlicheres, goldenes Licht", "{picture} wirkt zu kalt",
    entferne den Blaustich, die Beleuchtung soll weniger kühl sein, Weißabgleich wärmer stellen,
    "mach die Beleuchtung {bit} {warmer}", "das Licht soll weniger {coolish} wirken",
    "{picture} ist zu {coolish} geraten", "verschiebe den Weißabgleich Richtung {warmhue}",
    "beleuchte den Raum mit {warmlamp}", "{raise} die Wärme des Lichts", wärm die Farben etwas an,
    nimm dem Bild die Kälte, alle sehen in dem Licht ganz blaugefroren aus, zieh den Temperaturregler ins Gelbe,
    der Weißabgleich ist ins Blaue gekippt, leg einen goldenen Schimmer darüber,
    "könnten Sie die Aufnahme wärmer abstimmen?", dem Foto fehlt Wärme, das Blau aus dem Schattenlicht ausgleichen,
    ein Hauch Bernstein täte dem Ganzen gut, Farbtemperatur Richtung warm,
    "wärmer entwickeln, damit es nostalgisch wirkt", tauch den Raum in honigfarbenes Licht,
    hier drin ist es kalt wie im OP, stell die Lampen auf Warmweiß um, das Licht soll behaglich glühen wie am Kamin,
    "die LEDs machen so ein steriles, blaues Licht", "ich wünsche mir eine heimelige, goldene Lichtstimmung",
    lass das Tageslicht golden wie am späten Nachmittag wirken, "weg von Kaltweiß, hin zu Warmweiß",
    "gelberes Licht, damit sich die Gäste wohlfühlen", das Wohnzimmer hat ein Licht wie im Kühlhaus,
    Beleuchtung auf 2700 Kelvin, "geht das Licht auch im Glühbirnenton?", "erwärme die Töne", "wärmer",
    "einen Tick molliger im Farbton", "Temperaturregler 15 Punkte Richtung Gelb", "schraub einen Warmtonfilter davor",
    "Blaukurve runter, Rotkurve rauf", "Farbbalance: +10 Rot, +15 Gelb", "tone Tiefen und Lichter bernsteinfarben",
    "vergolde das Licht {in_room}", "tau die Farbstimmung auf", "{shot_nom} driftet ins Bläuliche",
    "der automatische Weißabgleich lag zu kalt, korrigier ihn", "nimm {shot} und heiz den Farbton an",
    "{in_room} ist das Licht eisig, ändere das", "bei dem Licht {in_room} fröstelt man", "weniger Blau, mehr Gold",
    "grade {shot_acc} Richtung Karamell", "neutralisier das Cyan in {shot_dat}", "{shot_nom} kommt im Druck zu kühl",
    "gönn {shot_dat} sonnigere, wärmere Töne", "wärm das Licht {in_room} auf", "die Lichtfarbe anwärmen",
    "erwärm die Beleuchtung", "stimm {room} wärmer ab", "färb das Licht gelblich ein",
    "schraub den Blauanteil im Licht zurück", "verstärk die Warmtöne", "mildere die Kälte des Lichts"]
  warm: ["[T {thing_acc}] wärmer ausleuchten"]
  cool scope=whole: ["lass {picture} kühler wirken", nicht so warm, das Licht ist mir zu gelb,
    ich möchte kaltweißes Licht, nimm den Gelbstich raus, geht die Farbstimmung etwas kälter,
    "mach die Beleuchtung {bit} {cooler}", "das Licht soll weniger {warmish} wirken",
    "{picture} ist zu {warmish} geraten", "verschiebe den Weißabgleich Richtung {coolhue}",
    "beleuchte den Raum mit {coollamp}", "{lower} die Wärme des Lichts", kühl die Farben etwas ab,
    nimm dem Bild die Wärme, alle sehen in dem Licht ganz orange aus, zieh den Temperaturregler ins Blaue,
    der Weißabgleich ist ins Gelbe gekippt, leg einen eisigen Schimmer darüber,
    "könnten Sie die Aufnahme kühler abstimmen?", dem Foto fehlt Kühle, das Orange aus dem Kunstlicht ausgleichen,
    ein Hauch Blau täte dem Ganzen gut, Farbtemperatur Richtung kalt, "kälter entwickeln, damit es distanziert wirkt",
    tauch den Raum in stahlblaues Licht, hier drin ist das Licht gelb wie Nikotin, stell die Lampen auf Kaltweiß um,
    das Licht soll nüchtern weiß sein wie im Labor, "die Birnen machen so ein muffiges, gelbes Licht",
    "ich wünsche mir eine frische, nordisch kühle Lichtstimmung",
    lass das Tageslicht bläulich wie am Wintermorgen wirken, "weg von Warmweiß, hin zu Kaltweiß",
    "blaueres Licht, damit man sich besser konzentriert", das Wohnzimmer glüht orange wie ein Backofen,
    Beleuchtung auf 6500 Kelvin, "geht das Licht auch im Neonröhrenton?", "unterkühle die Töne", "kühler",
    "einen Tick frostiger im Farbton", "Temperaturregler 15 Punkte Richtung Blau", "schraub einen Kalttonfilter davor",
    "Rotkurve runter, Blaukurve rauf", "Farbbalance: +10 Cyan, +15 Blau", "tone Tiefen und Lichter bläulich",
    "bläue das Licht {in_room}", "lass die Farbstimmung gefrieren", "{shot_nom} driftet ins Gelbliche",
    "der automatische Weißabgleich lag zu warm, korrigier ihn", "nimm {shot} und kühl den Farbton herunter",
    "{in_room} ist das Licht senfgelb, ändere das", "das Licht {in_room} ist gelb wie in einer alten Kneipe",
    "weniger Gold, mehr Blau", "grade {shot_acc} Richtung Schieferblau", "neutralisier das Orange in {shot_dat}",
    "{shot_nom} kommt im Druck zu warm", "gönn {shot_dat} arktischere, kältere Töne", "kühl das Licht {in_room} ab",
    "die Lichtfarbe abkühlen", "kühl die Beleuchtung runter", "stimm {room} kühler ab", "färb das Licht bläulich ein",
    "schraub den Gelbanteil im Licht zurück", "verstärk die Kalttöne", "mildere die Wärme des Lichts"]
  cool: ["[T {backdrop}] kühler abstimmen"]
  saturate scope=whole: [erhöhe die Sättigung, die Farben sollen kräftiger sein, "{picture} ist ganz ausgewaschen",
    weniger blass, mehr Farbe reinbringen, "kannst du {picture} bunter machen",
    "{raise} {sat}", "{sat} {bit} {upward}", "mach die Farben {bit} {vivider}",
    "die Farben sollen weniger {pale} sein", "die Farben sind mir zu {pale}", "die Farbtöne sind nicht {vivid} genug",
    lass die Farben knallen, frisch die Farben auf, dreh die Farbe ordentlich auf, die Farben wirken ausgeblichen,
    in echt war das viel bunter, bring die Farben zum Leuchten, den Farben fehlt der Pep, ruhig mehr Mut zur Farbe,
    "könnten Sie die Töne stärker sättigen?", "farbenfroher, damit es im Feed auffällt",
    kitzel mehr aus den Farben heraus, alles wirkt so farblos und trist, bei der Sättigung eine Schippe drauflegen,
    ich mag es poppiger, "aufsättigen", "bunter", "Dynamikregler auf +35", "Sättigung auf 140 Prozent",
    "pepp die Farben in {shot_dat} auf", "gib bei den Farben Vollgas", "belebe die Farbpalette",
    "{shot_nom} ist farblich eine graue Maus", "die Farben sind lasch, päppel sie auf",
    "nimm {shot} und reichere die Farben an", "weniger Grau, mehr Bunt", "röteres Rot und grüneres Grün",
    "{in_room} sind die Farben viel zu müde", "heb in HSL die Sättigung aller Kanäle", "sättige {shot_acc} nach",
    "intensivier die Farben", "kräftige die Farbtöne", "schraub {sat} hoch", "die Farben hochregeln"]
  saturate: ["[T {thing_nom}] braucht sattere Farben"]
  desaturate scope=whole: ["viel zu bunt", "Sättigung runter", "die Farben sollten weniger knallig sein",
    "die Farben etwas dämpfen",
    "{lower} {sat}", "{sat} {bit} {downward}", "mach die Farben {bit} {paler}",
    "die Farben sollen weniger {vivid} sein", "die Farben sind mir zu {vivid}",
    "die Farbtöne sind nicht {pale} genug", die Farben knallen zu sehr, bleich die Farben leicht aus,
    dreh die Farbe ein Stück zurück, die Farben wirken übersättigt, in echt war das längst nicht so bunt,
    bring die Farben zur Ruhe, die Farben schreien einen an, sparsamer mit der Farbe,
    "könnten Sie die Töne leicht entsättigen?", "zurückhaltendere Farben, damit es edler wirkt",
    nimm den Farben die Wucht, alles wirkt so quietschbunt, bei der Sättigung einen Gang runterschalten,
    ich mag es pastelliger, "leicht entsättigen", "unbunter", "Dynamikregler auf -35", "Sättigung auf 60 Prozent",
    "zügle die Farben in {shot_dat}", "geh bei den Farben vom Gas", "verwässere die Farbpalette",
    "{shot_nom} ist bunt wie ein Papagei, das ist zu viel", "die Farben sind schrill, bändige sie",
    "nimm {shot} und dünn die Farben aus", "etwas mehr Grau, etwas weniger Bunt", "blasseres Rot und matteres Grün",
    "{in_room} sind die Farben viel zu aufdringlich", "drossle in HSL die Sättigung aller Kanäle",
    "entsättige {shot_acc} ein wenig", "schwäch die Farben ab", "mildere die Farbtöne", "schraub {sat} runter",
    "die Farben etwas herunterregeln"]
  monochrome scope=whole: ["mach {picture} schwarz-weiß", "entferne die Farbe", "in Graustufen umwandeln",
    "das Bild soll ganz ohne Farben sein", "bitte monochrom", zieh die Farbe komplett raus,
    als Schwarzweißfoto wäre es stärker, nur noch Grautöne, s/w bitte, für die Zeitung brauche ich es in Schwarzweiß,
    Sättigung auf null, mach aus dem Farbfoto ein Graustufenbild, "entfärbe {picture} vollständig",
    "könnten Sie einen Schwarz-Weiß-Abzug davon machen?", von Farbe zu s/w, verzichte ganz auf Farbe,
    wie auf Schwarzweißfilm aufgenommen, SW-Umwandlung, "nicht mehr farbig, sondern grau in grau",
    "konvertier {shot_acc} zu reinem Schwarzweiß", "Sättigungsregler auf -100", "im Kanalmixer Monochrom anhaken",
    "Bildmodus: Graustufen", "entwickle {shot_acc} als Schwarzweiß-Barytabzug", "verwirf die Farbinformation",
    "saug alle Farbe aus {shot_dat}", "{shot_nom} ist farbig, ich brauche aber Schwarzweiß",
    "siehst du die Farben? Keine davon soll bleiben", "Farbe raus, Grauwerte rein", "kein Fitzelchen Farbe mehr",
    "wie im Schwarzweißfernseher", "zeig {room} nur in Grauabstufungen", "klatsch ein SW-Preset auf {shot_acc}",
    "entfärben", "{shot_acc} monochromatisieren", "entsättige {shot_acc} restlos",
    "stell {shot_acc} auf Schwarzweiß um", "tilg jede Farbe"]
  desaturate: ["entsättige [T {backdrop}]"]
  colourise scope=whole: [koloriere dieses alte Schwarz-Weiß-Foto, ich möchte die alte Aufnahme in Farbe sehen,
    nicht mehr schwarzweiß, mach aus dem Graustufenbild ein Farbfoto, "{picture} nachkolorieren", "von s/w zu Farbe",
    hauch Omas altem Porträt Farbe ein, als Farbfoto wäre es schöner, echte Farben statt Grautöne, in Farbe bitte,
    für die Chronik brauche ich das SW-Bild farbig, färb die historische Aufnahme realistisch ein, Kolorierung,
    gib dem Schwarzweißbild seine Farben zurück, "könnten Sie einen Farbabzug aus dem grauen Scan machen?",
    "wie sah das damals wohl in Farbe aus?", Schluss mit Schwarzweiß, wie auf Farbfilm aufgenommen,
    "schade, dass es das nur in Schwarzweiß gibt", mal das monochrome Foto naturgetreu aus, "kolorieren",
    "colorier {shot_acc}", "rekonstruier die Originalfarben dieser SW-Aufnahme", "von Graustufen zu lebensechtem RGB",
    "entwickle das Schwarzweißnegativ als Farbbild", "ergänz die fehlende Farbinformation",
    "erweck den grauen Abzug in Farbe zum Leben", "{shot_nom} ist schwarzweiß, ich brauche aber Farbe",
    "siehst du die Grautöne? Daraus sollen echte Farben werden", "Grauwerte raus, Farbe rein",
    "erfinde glaubhafte Farben für den monochromen Scan", "wie es das Farbfernsehen gezeigt hätte",
    "hol das alte SW-Porträt ins Farbzeitalter", "handkolorier diesen Schnappschuss von 1920",
    "kolorier {shot_acc} nach", "{shot_acc} kolorisieren", "färb das Schwarzweißfoto nach",
    "stell das SW-Foto auf Farbe um", "das Graustufenfoto einfärben"]
  raise_contrast scope=whole: [mehr Kontrast, "{picture} wirkt zu flau", dreh den Kontrast hoch, weniger kontrastarm,
    Lichter und Schatten sollen sich stärker abheben,
    "{raise} {con}", "kannst du {con} {bit} {upward}", "{picture} soll eher {punchy} aussehen",
    "mach {picture} weniger {flat}", "{picture} ist zu {flat}", "der Kontrast ist zu schwach",
    zieh Hell und Dunkel weiter auseinander, das ist alles eine graue Suppe, steil die Gradationskurve auf,
    ich will tiefes Schwarz neben reinem Weiß, gib den Tonwerten mehr Biss, den Tonwertumfang spreizen,
    "könnten Sie es härter abziehen?", beim Kontrast eine Schippe drauflegen, dem Bild fehlt es an Kontrast,
    "knackigere Kontraste, damit es von Weitem wirkt", leg eine kräftige S-Kurve drüber, Kontrast anziehen,
    Licht und Schatten heben sich kaum voneinander ab, nimm den Grauschleier weg, "aufsteilen", "kontrastiger",
    "Kontrastregler auf +40", "Weiß +30, Schwarz -30", "Tiefen runter, Lichter rauf",
    "setz Schwarz- und Weißpunkt knackiger", "{shot_nom} ist tonal platt wie eine Flunder",
    "der Kontrast ist lahm, kurbel ihn an", "nimm {shot} und verschärf den Kontrast",
    "dunkleres Dunkel und helleres Hell", "betone die Tonwertunterschiede",
    "{in_room} unterscheiden sich Licht und Schatten zu wenig", "Gradation 5 für {shot_acc}, richtig hart",
    "{shot_nom} kommt im Druck zu flau", "intensivier {con}", "schraub {con} hoch", "{con} heraufregeln",
    "kontrastier {shot_acc} stärker", "härte die Gradation"]
  raise_contrast: ["mach [T {thing_acc}] kontrastreicher"]
  lower_contrast scope=whole: [Kontrast verringern, die Kontraste sind zu hart, "mach {picture} weniger kontrastreich",
    ich will nicht so viel Kontrast, kannst du den kontrast abmildern,
    "{lower} {con}", "kannst du {con} {bit} {downward}", "{picture} soll eher {flat} aussehen",
    "mach {picture} weniger {punchy}", "{picture} ist zu {punchy}", "der Kontrast ist zu stark",
    rück Hell und Dunkel näher zusammen, zwischen Schwarz und Weiß gibt es kaum Zwischentöne,
    flach die Gradationskurve ab, ich will milchiges Schwarz neben sanftem Weiß, nimm den Tonwerten die Härte,
    den Tonwertumfang stauchen, "könnten Sie es mit weicherer Gradation abziehen?",
    beim Kontrast einen Gang runterschalten, der Kontrast erschlägt einen, "sanftere Kontraste, damit es ruhiger wirkt",
    gleich Lichter und Tiefen einander an, Kontrast rausnehmen, Licht und Schatten prallen zu hart aufeinander,
    fahr den Kontrast zurück, "Tonwerte verflachen", "flauer", "Kontrastregler auf -40", "Weiß -30, Schwarz +30",
    "Tiefen rauf, Lichter runter", "setz Schwarz- und Weißpunkt sanfter", "{shot_nom} ist hart wie eine Fotokopie",
    "der Kontrast ist brutal, brems ihn ein", "nimm {shot} und entschärf den Kontrast",
    "helleres Dunkel und dunkleres Hell", "ebne die Tonwertunterschiede ein",
    "{in_room} unterscheiden sich Licht und Schatten zu krass", "Gradation 0 für {shot_acc}, ganz kontrastarm",
    "{shot_nom} kommt im Druck zu kontrastig", "schwäch {con} ab", "schraub {con} runter", "{con} herunterregeln",
    "kontrastier {shot_acc} schwächer", "weich die Gradation auf"]
  lower_contrast: ["nimm bei [T {thing_dat}] Kontrast raus"]
  sharpen scope=whole: ["schärfe {picture} nach", entferne die Unschärfe, es ist zu verschwommen, weniger unscharf,
    die Details sollen klarer werden,
    "{raise} {acuity}", "{haze} {downward}", "{picture} soll weniger {fuzzy} sein", mach es knackscharf,
    das Foto ist verwackelt, arbeite die Details heraus, der Fokus sitzt nicht, die Konturen sind ganz matschig,
    "könnten Sie die Aufnahme nachschärfen?", rechne die Verwacklung raus, ich will jedes Härchen erkennen,
    zieh die Schärfe an, "schärfer, damit man die Schrift lesen kann", die Umrisse müssen klarer werden,
    dem Bild fehlt Schärfe, Kanten schärfen, einmal scharfzeichnen, "entwackeln", "schärfer",
    "Schärfen: Betrag 80, Radius 1", "jag einen Hochpass zum Schärfen drüber", "fokussier {shot_acc} nach",
    "rasiermesserscharf von Ecke zu Ecke", "{shot_nom} ist butterweich, das stört", "der Autofokus hat danebengehauen",
    "die Kanten sind schwammig, präzisier sie", "nimm {shot} und hol die feinen Strukturen zurück",
    "weniger Matsch, mehr Details", "{in_room} ist leider alles verschwommen", "{shot_nom} kommt im Druck zu unscharf",
    "gib {shot_dat} mehr Detailzeichnung", "zeichne {shot_acc} scharf", "stell {shot_acc} scharf",
    "schraub {acuity} hoch", "mindere {haze}", "die Konturen nachschärfen"]
  sharpen: ["stell [T {thing_acc}] scharf"]
  blur scope=whole: ["{picture} weichzeichnen", nicht so scharf, füge etwas Unschärfe hinzu, reduzier die Schärfe,
    "{lower} {acuity}", "{haze} {upward}", "{picture} soll weniger {crisp} sein", zeichne das Ganze weich,
    wie durch Milchglas gesehen, lass die Details verschwimmen, nimm alles aus dem Fokus,
    die Konturen sollen zerfließen, "könnten Sie die Aufnahme verwischen?", leg einen Gaußschen Weichzeichner drüber,
    ich will keine Einzelheiten mehr erkennen, nimm Schärfe raus, "unschärfer, damit man die Schrift nicht lesen kann",
    lös alles in Bokeh auf, das Bild ist überschärft, komplett defokussieren, einmal blurren, "verunschärfen",
    "unschärfer", "Gauß mit Radius 12", "jag einen Tiefpass zum Weichzeichnen drüber", "softe {shot_acc} ab",
    "verschwommen von Ecke zu Ecke", "{shot_nom} ist rasiermesserscharf, das stört",
    "als hätte der Autofokus danebengehauen", "die Kanten sind messerscharf, verschleif sie",
    "nimm {shot} und verschmier die feinen Strukturen", "weniger Details, mehr Unschärfe",
    "{in_room} soll alles nur schemenhaft zu sehen sein", "wie durch eine beschlagene Scheibe",
    "gib {shot_dat} einen Softfokus", "zeichne {shot_acc} weich", "stell {shot_acc} unscharf",
    "schraub {acuity} runter", "intensivier {haze}", "die Konturen verwischen"]
  blur: ["mach [T {backdrop}] unscharf", "[T {thing_nom}] soll verschwommen sein", "verwisch [T das <Gesicht>]"]
  mirror scope=whole: ["spiegle {picture}", horizontal spiegeln, vertausche links und rechts,
    "ich brauche {picture} seitenverkehrt", kannst du es spiegelverkehrt machen,
    "mein Selfie ist seitenverkehrt, dreh es zurück", "klapp {picture} von links nach rechts um", die Seiten tauschen,
    "was links ist, soll nach rechts", ich hätte gern das Spiegelbild davon, an der senkrechten Achse spiegeln,
    "könnten Sie die Aufnahme kontern?", spiegel es für die Bügelfolie, waagerecht flippen, wie im Spiegel gesehen,
    das Dia wurde seitenverkehrt gescannt, einmal seitlich umklappen, Spiegelung links-rechts,
    wende es wie eine Buchseite, "spiegeln", "konter {shot_acc}", "Arbeitsfläche horizontal spiegeln",
    "Breite auf -100 Prozent skalieren", "kehr die x-Achse um", "zeig {room} spiegelbildlich",
    "nimm {shot} und verkehr die Seiten", "die Frontkamera hat {shot_acc} gespiegelt, mach das rückgängig",
    "links wird rechts und rechts wird links", "der linke Bildrand gehört an den rechten",
    "Backbord und Steuerbord sollen wechseln", "wie von der Rückseite der Scheibe betrachtet",
    "{shot_nom} wirkt gespiegelt besser", "{shot_nom} ist falsch herum, links und rechts sind verdreht"]
  upend scope=whole: ["stell {picture} auf den Kopf", vertikal spiegeln, oben und unten vertauschen,
    "{picture} soll kopfüber sein", klapp das Bild senkrecht um, "mein Scan steht kopf, dreh ihn zurück",
    "klapp {picture} von oben nach unten um", kehr das Unterste zuoberst, "was oben ist, soll nach unten",
    ich hätte es gern auf dem Kopf stehend, an der waagerechten Achse spiegeln,
    "könnten Sie die Aufnahme kopfüber drehen?", stell es für den Projektor kopf, vertikal flippen,
    im ganzen Bild sollen Boden und Decke die Plätze tauschen, "lass {picture} einen Kopfstand machen",
    einmal nach unten umklappen, Spiegelung oben-unten, "stürz das Bild, sodass der Himmel unten ist", "kopfstellen",
    "stülp {shot_acc} kopfüber um", "Arbeitsfläche vertikal spiegeln", "Höhe auf -100 Prozent skalieren",
    "kehr die y-Achse um", "zeig {room} kopfstehend", "nimm {shot} und verkehr oben und unten",
    "der Scanner hat {shot_acc} auf den Kopf gedreht, mach das rückgängig", "oben wird unten und unten wird oben",
    "der obere Bildrand gehört an den unteren", "Norden und Süden sollen wechseln",
    "wie eine hängende Fledermaus es sieht", "{shot_nom} wirkt kopfüber besser",
    "{shot_nom} ist falsch herum, oben und unten sind verdreht"]
  zoom_in scope=whole: [zoom rein, enger zuschneiden, das ist zu weit weg, "zoome auf [T das <Gesicht>]",
    "Nahaufnahme von [T dem <Hund>]", "geh näher an [T den <Tisch>] ran", weniger Weitwinkel,
    "hol [T {thing_acc}] näher heran", "zoom an [T {thing_acc}] ran", "[T {thing_nom}] soll das Bild ausfüllen",
    "schneide eng auf [T {thing_acc}] zu", "ich möchte [T {thing_acc}] aus der Nähe sehen",
    "[T {thing_acc}] heranzoomen", "zeig [T {thing_acc}] formatfüllend", "fahr mit der Kamera auf [T {thing_acc}] zu",
    "Detailaufnahme [T {thing_gen}]", "könnten Sie [T {thing_acc}] in Großaufnahme zeigen?",
    "geh dichter an [T {thing_acc}], damit man Einzelheiten sieht", "leg den Ausschnitt enger um [T {thing_acc}]",
    um das Motiv ist zu viel Luft, ich stand zu weit hinten, "croppe auf [T {thing_acc}]", "Makro von [T {thing_dat}]",
    "nimm [T {thing_acc}] mit dem Tele ins Visier", "rück [T {thing_dat}] mit der Kamera auf die Pelle",
    "Close-up [T {thing_gen}]", "stutz {shot_acc} auf [T {thing_acc}] zurecht", "kadrier knapper um [T {thing_acc}]",
    "200-Prozent-Ausschnitt von [T {thing_dat}]", "pirsch dich an [T {thing_acc}] heran",
    "Ranfahrt auf [T {thing_acc}]", "verenge den Blick auf [T {thing_acc}]",
    "siehst du [T den <{he_of}>]? Zoom in ihn hinein", "such [T die <{one_of}>] und geh ganz nah an sie heran",
    "um [T das <{it_of}>] geht es, also fass es enger ins Bild",
    "[T {things_nom}] sind weit weg, zieh sie mit dem Zoom her",
    "was [T den <{he_of}>] angeht: Den will ich in Nahansicht", "näher", "Zoom auf 150 Prozent", "von 35 auf 85 mm",
    "kapp rundum 20 Prozent vom Rand"]
  zoom_out scope=whole: [rauszoomen, "erweitere {picture} über die Ränder hinaus", zeig mehr von der Umgebung,
    das ist zu nah dran, ich möchte einen weiteren Bildausschnitt, nicht so eng beschnitten, weniger Zoom,
    geh ein paar Schritte zurück, zoom ein Stück heraus, der ganze Raum soll ins Bild passen, zieh den Ausschnitt auf,
    ich möchte es aus größerer Entfernung sehen, setz die Szene an allen Seiten fort, mehr Weitwinkel,
    fahr mit der Kamera zurück, lieber eine Totale, "könnten Sie mehr vom Drumherum zeigen?",
    "nimm Abstand, damit man den Zusammenhang sieht", an den Rändern ist zu viel abgeschnitten,
    um das Motiv ist zu wenig Luft, ich stand zu dicht davor, "wegzoomen", "weitwinkliger", "Zoom auf 50 Prozent",
    "von 85 auf 24 mm", "stückel rundum 20 Prozent Szene an", "generativ nach allen Seiten erweitern",
    "Rückfahrt mit der Kamera", "kadrier großzügiger",
    "offenbare mehr von dem, was {in_room} außerhalb des Bildes liegt", "ich will {room} von Wand zu Wand sehen",
    "der Ausschnitt ist beengt, weite ihn", "nimm {shot} und bau an den Rändern an", "weniger Nahaufnahme, mehr Umfeld",
    "geh auf Distanz zum Motiv"]
