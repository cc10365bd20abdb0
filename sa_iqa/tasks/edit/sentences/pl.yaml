# Model-labelled training sentences in Polish.
words:
  thing_acc: ["<{she_acc}>", "<{she_acc}>", "<{she_acc}>", "<{it_of}>", "<{it_of}>", "tę <{she_acc}>", "ten <{he_of}>",
    "<psa>", czerwony <samochód>, jej <kapelusz>, starą <latarnię>, jedną z <pizz>, drugie <krzesło> od lewej,
    "<kobietę>", "<stolik> kawowy", "<lampę> stojącą", jego <brodę>, "<wieżę> kościoła", to <drzewo>,
    "<krawat> w paski", "<konia>", białą <filiżankę>, "<koc> na kanapie", "<mężczyznę> w czapce", tego <kota>,
    mój <plecak>, "<gniazdko>"]
  thing_acc count=many: ["<{many_of}>", "<{many_of}>", "<{many_of}>", "te <{many_of}>", "wszystkie <{many_of}>",
    "<balony>", "<zasłony>", "<filiżankę> i <talerz>", białe <kubki>, "<stoły> przy oknie", te <gałęzie>,
    stare <skrzynie>, "<ludzi> w tle", "<psy>", wszystkich <turystów>]
  thing_acc count=2: [obie <filiżanki>, dwie z <owiec>, oba <fotele>, te dwa <krzesła>]
  thing_acc count=3: [trzy <hokery>, "te trzy <{many_of}>"]
  thing_acc count=4: ["wszystkie cztery <{many_of}>"]
  thing_acc count=5: [te 5 <świec>]
  thing_acc count=6: ["wszystkie sześć <{many_gen}>"]
  thing_acc side=left: ["<fotel> po lewej", "lewy <{he_of}>", "<mężczyznę> z lewej strony",
    "<{she_acc}> po lewej stronie", "<regał> w lewym rogu", "lewą <{she_acc}>"]
  thing_acc side=right: ["<fotel> po prawej", "prawy <{he_of}>", "<rower> z prawej strony",
    "<{she_acc}> po prawej stronie", "<wiadro> w prawym rogu", "prawą <{she_acc}>"]
  she_nom: [butelka, roślina, chmura, świeca, torba, miska, komoda, drabina, kurtka, kaczka, skrzynia, róża, patelnia,
    lalka, mewa, flaga, gitara, ławka, lampa, kanapa, poduszka, walizka, szafa, koza, łódka, doniczka, książka, cytryna]
  she_acc: [butelkę, roślinę, chmurę, świecę, torbę, miskę, komodę, drabinę, kurtkę, kaczkę, skrzynię, różę, patelnię,
    lalkę, mewę, flagę, gitarę, ławkę, lampę, kanapę, poduszkę, walizkę, szafę, kozę, łódkę, doniczkę, książkę, cytrynę]
  she_gen: [butelki, torby, komody, ławki, lampy, kanapy, walizki, szafy, kaczki]
  he_of: [stół, fotel, dywan, wazon, zegar, rower, parasol, kosz, talerz, kubek, regał, płot, telewizor, ręcznik, znak,
    dzbanek, taboret, namiot, czajnik, pomnik]
  it_of: ["{he_of}", "{he_of}", "{he_of}", "{he_of}", "{neuter_of}"]
  neuter_of: [krzesło, lustro, łóżko, drzewo, biurko, pudełko, jabłko, wiadro, okno, auto]
  one_gen: [butelki, rośliny, świecy, torby, komody, drabiny, kurtki, ławki, lampy, kanapy, poduszki, walizki, szafy,
    stołu, fotela, dywanu, wazonu, zegara, roweru, parasola, kubka, płotu, krzesła, lustra, łóżka, drzewa, biurka, psa,
    kota]
  many_of: [stoły, talerze, drzewa, obrazy, okna, konie, buty, fotele, dywany, łódki, szklanki, butelki, koty, rośliny,
    znaki, walizki, półki, rowery, zegary, chmury, kosze, kable, kamienie, kwiaty, róże, pomidory, cytryny, mewy,
    gołębie, flagi, ryby, kapelusze, garnki, krowy, poduszki, lampy, wazony, krzesła, książki, samochody]
  many_gen: [stołów, talerzy, drzew, obrazów, butów, foteli, butelek, kotów, roślin, walizek, rowerów, chmur, kabli,
    kamieni, kwiatów, róż, gołębi, ryb, krów, poduszek, lamp, krzeseł, książek, samochodów]
  thing_nom: ["<{she_nom}>", "<{she_nom}>", "<{it_of}>", "<{it_of}>", "ta <{she_nom}>", "ten <{he_of}>", "<autobus>",
    "<kot>", mała <łódź>, "<żyrandol>", jej <sukienka>, "<tort>", wysoki <mur>, jego <sweter>, "<most>", "<grzejnik>",
    "<żyrafa>", "<pies>"]
  thing_nom side=left: [lewa <szafka> nocna, "<dom> po lewej stronie kadru", "<{she_nom}> z lewej"]
  thing_nom side=right: ["<roślina> całkiem po prawej", prawy <ptak>, "<{it_of}> z prawej"]
  things_nom count=many: ["<{many_of}>", "<{many_of}>", "te <{many_of}>", "<płytki>", wszystkie <krzesła>, "<ściany>",
    "<zasłony>"]
  things_nom count=2: [obie <lampy>, oba <wazony>]
  things_nom count=4: [te cztery <jabłka>]
  thing_gen: ["<{one_gen}>", "<{one_gen}>", "<{one_gen}>", "<{one_gen}>", tego <motocykla>, jego <czapki>,
    białej <furgonetki>, tej starej <sofy>, "<koszuli>"]
  thing_gen count=many: ["<{many_gen}>", "tych <{many_gen}>", "wszystkich <{many_gen}>"]
  thing_gen count=2: ["obu <{many_gen}>"]
  thing_gen side=left: ["<{one_gen}> po lewej"]
  thing_gen side=right: ["<{one_gen}> po prawej"]
  thing_dat: ["<stołowi>", "<kanapie>", "<komodzie>", "<koszuli>", "<fotelowi>", białemu <autu>, "<lampie>",
    tej <ścianie>]
  thing_dat count=many: ["<krzesłom>", "<zasłonom>"]
  new_acc: ["<{she_acc}>", "<{she_acc}>", "<{she_acc}>", "<{it_of}>", "<{it_of}>", "małą <{she_acc}>", "duży <{he_of}>",
    "jakąś <{she_acc}>", "<kota>", zieloną skórzaną <sofę>, trochę <wody>, ciepły <koc>, "<obraz>", małego <pieska>,
    "<lampę> z drugiego zdjęcia", "<tęczę>", "<latarnię> morską", "<żaglówkę>", "<kominek>", "<bałwana>", "<motyla>",
    "jeden <{he_of}>"]
  new_acc count=2: [dwa <fotele>, dwie dodatkowe <filiżanki>, "2 <{many_of}>", dwie <świece>]
  new_acc count=3: [trzy <balony>, "3 <kaczki>", "trzy <{many_of}>"]
  new_acc count=4: [cztery czerwone <tulipany>, "cztery <{many_of}>"]
  new_acc count=5: ["pięć <{many_gen}>"]
  new_acc count=6: [sześć <jajek>, "6 <{many_gen}>"]
  new_acc count=many: [kilka <ptaków>, parę <świec>, rząd <książek>, dziesięć <gwiazd>, "<kwiaty>", "<{many_of}>",
    "kilka <{many_gen}>", "dużo <{many_gen}>"]
  new_nom: ["<{she_nom}>", "<{she_nom}>", "<{it_of}>", "<{it_of}>", "<latarnia> morska", "<patera> z owocami",
    mały <chłopiec>, ciemna <chmura>, "<kominek>", "jakiś <{he_of}>"]
  new_gen: ["<{one_gen}>", "<{one_gen}>", "<{one_gen}>", jakiegoś <obrazu>, małej <lampki>]
  new_gen count=many: ["<{many_gen}>", "kilku <{many_gen}>"]
  other_acc: ["<lisa>", "<pianino>", "<palmę>", niebieski <traktor>, "<hamburgera>", "<krzesło> ze zdjęcia wzorcowego",
    dwa <pufy>, "<kredens>", "<{she_acc}>", "<{it_of}>"]
  other_nom: ["<zebra>", drewniana <ławka>, "<kabriolet>", "<ananas>", okrągły <stół>, "<{she_nom}>", "<{it_of}>"]
  other_ins: ["<lisem>", "<pianinem>", "<palmą>", niebieskim <traktorem>, "<fotelem>", nowoczesną <lampą>,
    dwoma <pufami>, "<drzewem>", "<kanapą>", "<lustrem>"]
  wear: ["<okulary> przeciwsłoneczne", czerwony <szalik>, "<koronę>", "<kask>", "<muszkę>"]
  being_nom: ["<mężczyzna>", "<dziewczynka>", "<kot>", "<niedźwiedź>", starsza <pani>, "<dziecko>"]
  being_dat: ["<psu>", "<kobiecie>", "<dziecku>", "<chłopcu>", temu <panu>]
  landmark: [okna, kanapy, domu, drzwi]
  place: [na stole, "obok {landmark}", w tle, na ścianie, przed domem, w rogu, "na lewo od {landmark}", na podłodze,
    na pierwszym planie, za kanapą, "na prawo od {landmark}", na niebie, na parapecie, na środku pokoju, nad łóżkiem]
  place side=left: [po lewej, w lewym górnym rogu, po lewej stronie, z lewej, na dole po lewej, w lewej części kadru,
    przy lewej krawędzi, z lewej strony zdjęcia]
  place side=right: [po prawej, w prawym dolnym rogu, po prawej stronie, z prawej, u góry po prawej,
    w prawej części kadru, przy prawej krawędzi, z prawej strony zdjęcia]
  goal: [na półkę, na środek, na stół, na trawnik, pod stół]
  goal side=left: [na lewą stronę, w lewy róg]
  goal side=right: [na prawą stronę, w prawy róg]
  colour: [niebiesko, czerwono, ciemnozielono, żółto, różowo, czarno, biało, turkusowo, jasnoszaro, beżowo, złoto,
    fioletowo]
  colour_he: [niebieski, czerwony, ciemnozielony, jaskrawożółty, różowy, czarny, biały, granatowy, szary, pomarańczowy,
    brązowy]
  colour_she: [niebieska, czerwona, zielona, żółta, różowa, czarna, biała, bordowa, srebrna]
  colour_many: [niebieskie, czerwone, zielone, żółte, czarne, białe, fioletowe, złote]
  colour_loc: [niebieskim, czerwonym, oliwkowym, różowym, czarnym, białym, miętowym, butelkowej zieleni]
  material: [matowego szkła, drewna, marmuru, aksamitu, nierdzewnej stali, ciemnego dębu, betonu]
  pose: [się uśmiecha, usiądzie, podskoczy, zamknie oczy, patrzy w obiektyw, pomacha]
  backdrop scope=background: ["<tło>", "<niebo>"]
  scenery: ["<plażę>", górski <krajobraz>, "<zachód> słońca", "<panoramę> miasta"]
  style: [akwarelę, obraz olejny, komiks, szkic ołówkiem, pixel art, anime, sepię]
  season: [zima, noc, jesień, wczesny ranek]
  text: [Witamy, STOP, Nie usuwać, "Sto lat, babciu", Kawiarnia Słoneczna, Zgaś światło, "2025", Dziś nieczynne]
  picture: [zdjęcie, to zdjęcie, obraz, całą scenę, fotkę, ten obrazek, ujęcie, kadr, całość, fotografię]
  picture_nom: [zdjęcie, to zdjęcie, całe ujęcie, to foto, wszystko]
  picture_gen: [zdjęcia, obrazu, kadru, tej fotki]
  room: [pokój, wnętrze, salon, pomieszczenie, kuchnię]
  opening: ["proszę, ", "teraz ", "ok, ", "hej, ", "dobra, ", "mam prośbę: ", "i jeszcze jedno: ", "dzień dobry, "]
  join: [", ", " i ", ", a potem ", ". ", " oraz ", "; ", ". Następnie ", ", potem ", ". Poza tym ", ", a także ",
    " i jeszcze ", ". Na koniec ", " + ", ", dodatkowo ", ". Aha, i ", ", a do tego "]
  aside: [", ", ". ", ", ale ", " i ", " ", " ale ", "; ", " – ", ". Ale ", ", tylko ", ". Ważne: ", ", przy czym ",
    ", a "]
  ending: [".", "!", ", proszę.", ". Dzięki!", " dziękuję", " pls"]
  preamble: ["to na urodziny mojej mamy, więc ", "wystawiam stary rower na sprzedaż, dlatego ",
    "jutro przychodzi agent nieruchomości. ", "na kartkę świąteczną: ", "wygląda już całkiem nieźle! ",
    "poprzednia wersja to strzał w dziesiątkę. ", "mam jedną sprawę: ", "ostatnia poprawka – ", "lista życzeń: ",
    "to zdjęcie z letnich wakacji na Mazurach. ", "będzie wisieć na dużym płótnie nad kanapą, więc ",
    "córka robi do szkoły prezentację o koniach, dlatego ", "wiosną się przeprowadzamy, więc ",
    "nie znam się na Photoshopie, więc ", "właśnie dzwonił klient: ", "świetnie ci wyszły te kolory, ",
    "zrobiłam to telefonem zeszłej zimy. ", "to do menu naszej kawiarni – ",
    "dziadek kończy w sobotę dziewięćdziesiąt lat i dostanie album. ", "tekst ulotki jest gotowy, zostało zdjęcie: ",
    "uwielbiam tę fotografię. ", "założyłem się z kolegą o piwo, więc ", "mały eksperyment: ",
    "drukarnia czeka na plik, zatem ", "jesienią wynajmujemy domek, stąd prośba: ", "to będzie moje nowe profilowe, ",
    "lało wtedy jak z cebra, ale było cudownie. ", "uwagi z redakcji: ", "już prawie koniec, ",
    "siostra jest zachwycona ostatnim efektem. ", "do sklepu, w którym sprzedaję świece i wazony: ",
    "składam kalendarz na ścianę, więc ", "nasz pies odszedł rok temu i to ważna pamiątka. ", "krok 2: ",
    "po naradzie z żoną: ", "chodzi o małą ilustrację do gazetki szkolnej – ",
    "cały wieczór siedzę nad tym przy kuchennym stole, więc ", "to pójdzie na zaproszenia na komunię, ",
    "ramkę już mam, ładną, czarną. ", "szef chce to pokazać na zebraniu, w związku z tym ",
    "dzięki za szybką odpowiedź! ", "zamawiam kubek i koszulkę z tym nadrukiem, więc ",
    "sąsiad pstryknął to ze swojego balkonu. ", "w ramach niespodzianki na Dzień Babci ",
    "planujemy remont i szukam inspiracji, dlatego ", "kilka drobiazgów, na początek: "]
  afterthought: [", bo to na prezent", ". Da się?", " (to na kartkę świąteczną)", ", jeśli to możliwe",
    ". Czy da się to jeszcze uratować?", ", w piątek idzie to do druku", ". Z góry bardzo dziękuję",
    ", tylko żeby wyglądało naturalnie", " (nie ma pośpiechu)", ". Mama chce to oprawić w ramkę",
    ", bardzo mi to pomoże", " – to na naszą stronę", ". Naprawdę mi na tym zależy",
    ", żebym mogła wrzucić to na Instagram", ". Sam sobie z tym nie poradzę", " (życzenie klienta)",
    ", najlepiej jeszcze dziś", ". Nie musisz się spieszyć", ", bo latem sprzedajemy dom",
    ". Zawiśnie w dużym formacie w przedpokoju", ", nikt nie powinien poznać, że to przeróbka", " (do albumu babci)",
    ". Dasz radę?", ", ciekawe, co z tego wyjdzie", ". Tekst ogłoszenia napiszę sama",
    ", inaczej mąż nie da mi spokoju", " – uratujesz mi życie", ", byle starannie",
    ". To będzie okładka książki o zimie", " (przepraszam za kłopot)", ", za godzinę mam pociąg",
    ". Wydrukujemy to w pracy na kolorowej drukarce", ", dzieci na pewno się ucieszą", ". Zdaję się na twoje oko",
    " (termin mija w poniedziałek)", ", ponieważ ślub już w maju", ". Można coś z tym zrobić?",
    ", o nic więcej nie proszę", ". To niespodzianka dla wychowawczyni syna", ", możliwie realistycznie",
    " – mówię serio", ", wtedy trafi do jesiennego katalogu", " (będzie z tego mały magnes na lodówkę)",
    ". Stawiam za to kawę i ciasto", ", bo to moja jedyna pamiątka z tamtego dnia",
    ". Mój stary laptop nie udźwignie takich programów"]
  raise: [zwiększ, podnieś, podbij, podkręć]
  lower: [zmniejsz, obniż, zredukuj, ogranicz]
  upward: [zwiększyć, podnieść, podbić, podciągnąć, podkręcić]
  downward: [zmniejszyć, obniżyć, zredukować, ściągnąć w dół, przykręcić]
  lum: [jasność, ekspozycję, natężenie światła, ogólną jasność]
  sat: [nasycenie, nasycenie kolorów, saturację, intensywność barw]
  con: [kontrast, kontrastowość, kontrast obrazu, różnicę między światłem a cieniem]
  acuity: [ostrość, ostrość obrazu, wyrazistość detali, ostrość krawędzi]
  haze: [rozmycie, nieostrość, rozmazanie, blur]
  bit: [trochę, nieco, znacznie, odrobinę, wyraźnie]
  bright: [jasne, mocno naświetlone, rozświetlone, mocno oświetlone]
  dark: [ciemne, mroczne, przyciemnione, słabo oświetlone]
  brighter: [jaśniejsze, lepiej doświetlone, mocniej naświetlone, bardziej rozświetlone]
  darker: [ciemniejsze, mroczniejsze, słabiej naświetlone, bardziej przyciemnione]
  warmish: [ciepłe, żółtawe, pomarańczowe, zażółcone, czerwonawe]
  coolish: [chłodne, zimne, niebieskawe, sine, lodowate]
  warmer: [cieplejsze, bardziej żółte, bardziej złociste, cieplejsze w tonacji]
  cooler: [chłodniejsze, zimniejsze, bardziej niebieskie, chłodniejsze w tonacji]
  warmhue: [żółci, pomarańczu, bursztynu, złota]
  coolhue: [błękitu, cyjanu, niebieskiego, stalowego błękitu]
  warmlamp: [blaskiem świec, ciepłym światłem żarówek, ciepłymi ledami, blaskiem ognia, światłem 2700 K]
  coollamp: [niebieskawym światłem jarzeniówek, zimnymi ledami, chłodnym północnym światłem, zimną bielą,
    światłem 6500 K]
  vivid: [żywe, nasycone, jaskrawe, intensywne, soczyste]
  pale: [blade, wyblakłe, sprane, przygaszone, wypłowiałe]
  vivider: [żywsze, bardziej nasycone, jaskrawsze, intensywniejsze, bardziej soczyste]
  paler: [bledsze, bardziej stonowane, bardziej przygaszone, spokojniejsze, bardziej pastelowe]
  punchy: [kontrastowe, twarde tonalnie, mocno skontrastowane]
  flat: [płaskie, płaskie tonalnie, mdłe w tonach]
  crisp: [ostre, wyostrzone, wyraźne]
  fuzzy: [nieostre, rozmyte, rozmazane, niewyraźne]
  proviso: ["nie przesuwając [T {thing_gen}]", "nie dotykając przy tym [T {thing_gen}]", "bez usuwania [T {thing_gen}]",
    "bez ucinania [T {thing_gen}]", "nie tracąc [T {thing_gen}]", "tak żeby nie naruszyć [T {thing_gen}]",
    "zostawiając [T {thing_acc}] na swoim miejscu", "z zachowaniem [T {thing_gen}]",
    "przy czym [T {thing_nom}] pozostaje bez zmian"]
  proviso scope=whole: ["nie przestawiając mebli", "bez przemeblowywania pokoju",
    "niczego nie dodając ani nie usuwając", "bez ruszania układu pomieszczenia",
    "tak aby ustawienie mebli się nie zmieniło", "pozostawiając każdy mebel na swoim miejscu",
    "tak żeby aranżacja została ta sama", "zachowując umeblowanie i wystrój", "przy niezmienionym układzie wnętrza",
    "bez przesuwania czegokolwiek", "nie wymieniając żadnych mebli", "bez przycinania kadru",
    "podczas gdy cała reszta zostaje taka sama", "nie gubiąc żadnych innych przedmiotów",
    "bez ingerencji w wyposażenie", "nie zmieniając {aspect_gen}", "bez zmiany {aspect_gen}",
    "tak żeby zdjęcie nie stało się {comparative}", "z zachowaniem {aspect_gen}", "bez dodawania lamp",
    "nie rozjaśniając ani nie przyciemniając {picture_gen}"]
  proviso scope=background: ["nie naruszając [T <tła>]", "pozostawiając [T <tło>] nietknięte"]
  proviso_after: [" ", ", "]
  proviso_before: [", "]
  comparative action=brighten: ["jaśniejsze", "{brighter}", "mniej {dark}"]
  comparative action=darken: ["ciemniejsze", "{darker}", "mniej jasne"]
  comparative action=warm: ["cieplejsze", "{warmer}", "mniej {coolish}"]
  comparative action=cool: ["chłodniejsze", "{cooler}", "mniej {warmish}"]
  comparative action=saturate: ["bardziej nasycone", "bardziej kolorowe", "mniej wyblakłe"]
  comparative action=desaturate: ["bledsze", "mniej nasycone"]
  comparative action=raise_contrast: ["bardziej kontrastowe", "mniej płaskie"]
  comparative action=lower_contrast: ["mniej kontrastowe", "bardziej płaskie"]
  comparative action=sharpen: ["ostrzejsze", "mniej {fuzzy}"]
  comparative action=blur: ["bardziej rozmyte", "mniej ostre"]
  excess action=brighten: ["ciemne", "{dark}"]
  excess action=darken: ["jasne", "{bright}"]
  excess action=warm: ["zimne", "{coolish}"]
  excess action=cool: ["ciepłe", "{warmish}"]
  excess action=saturate: ["blade", "wyblakłe"]
  excess action=desaturate: ["nasycone", "jaskrawe"]
  excess action=raise_contrast: ["{flat}"]
  excess action=lower_contrast: ["{punchy}"]
  excess action=sharpen: ["{fuzzy}"]
  raised action=brighten: ["jasność", "{lum}"]
  raised action=warm: ["ciepło barw"]
  raised action=cool: ["niebieski odcień"]
  raised action=saturate: ["nasycenie", "{sat}"]
  raised action=raise_contrast: ["kontrast", "{con}"]
  raised action=sharpen: ["ostrość", "{acuity}"]
  raised action=blur: ["{haze}"]
  lowered action=darken: ["jasność", "{lum}"]
  lowered action=cool: ["ciepło barw", "zażółcenie"]
  lowered action=warm: ["niebieski zafarb"]
  lowered action=desaturate: ["nasycenie", "{sat}"]
  lowered action=lower_contrast: ["kontrast", "{con}"]
  lowered action=blur: ["ostrość"]
  lowered action=sharpen: ["{haze}"]
  aspect action=keep: ["ekspozycja", "jasność", "kolorystyka", "kontrast", "balans bieli", "nasycenie", "ostrość",
    "temperatura barwowa", "oświetlenie"]
  aspect_gen action=keep: ["ekspozycji", "jasności", "kolorów", "kontrastu", "balansu bieli", "nasycenia", "ostrości",
    "temperatury barwowej", "oświetlenia"]
  adverb action=brighten: ["jaśniej"]
  adverb action=darken: ["ciemniej"]
  adverb action=warm: ["cieplej"]
  adverb action=cool: ["chłodniej"]
  adverb action=sharpen: ["ostrzej"]
  adverb action=saturate: ["bardziej kolorowo"]
  together scope=whole: ["{picture_nom} ma być {comparative}| i |{comparative}", "zrób {bit} {adverb}| i |{adverb}",
    "{adverb}|, |{adverb}| i |{adverb}", "niech wnętrze będzie {comparative}|, a przy tym |{comparative}",
    "chcę zdjęcie nie tylko {comparative}|, ale też |{comparative}", "{picture_nom} jest za {excess}| i |za {excess}",
    "wyszło zbyt {excess}| i |{excess}", "{raise} {raised}| i |{raised}",
    "{raise} {raised}|, |{raised}| oraz |{raised}", "proszę {downward} {lowered}| i |{lowered}",
    "daj {raised} w górę|, a |{lowered} w dół", "{aspect} bez zmian|, tylko |{bit} {adverb}",
    "zdjęcie ma być {comparative}|, ale |{aspect} jak dotąd"]
orders:
  add: ["dodaj [N {new_acc}]", "dodaj [N {new_acc}] [P {place}]", "[P {place}] dodaj [N {new_acc}]",
    "wstaw [N {new_acc}] [P {place}]", "umieść [N {new_acc}] [P {place}]", "proszę dodać [N {new_acc}]",
    "czy możesz dodać [N {new_acc}] [P {place}]?", "chcę mieć [N {new_acc}] [P {place}]",
    "postaw [N {new_acc}] [P na stole]", "[P {place}] brakuje [N {new_gen}]", "dodaj do {picture_gen} [N {new_acc}]",
    "niech [P {place}] pojawi się [N {new_nom}]", "załóż [T {being_dat}] [N {wear}]",
    "niech [T {being_nom}] ma na sobie [N {wear}]", "powieś [N <obraz>] [P na ścianie]", "połóż [N <koc>] [P na łóżku]",
    "dorysuj [N {new_acc}]", "wrzuć [N {new_acc}] [P {goal}]", "wklej [N {new_acc}] [P {place}]",
    "[P {place}] przyda się [N {new_nom}]", "poproszę o dodanie [N {new_gen}]",
    "[P {place}] jest pusto, daj tam [N {new_acc}]", "widzisz to miejsce [P {place}]? Wkomponuj w nie [N {new_acc}]"]
  add count=1: ["dodaj [N jeszcze jedną <{she_acc}>]", "dostaw obok [N drugi <{he_of}>]",
    "o [N jedno <{neuter_of}>] więcej", "są trzy [N <{many_of}>], a chcę cztery"]
  add count=2: ["dołóż [N jeszcze dwa <krzesła>]"]
  add count=many: ["porozstawiaj [P {place}] [N <{many_of}>]"]
  remove: ["usuń [T {thing_acc}]", "usuń [T {thing_acc}] ze zdjęcia", "proszę usunąć [T {thing_acc}]",
    "wymaż [T {thing_acc}]", "skasuj [T {thing_acc}]", "pozbądź się [T {thing_gen}]",
    "czy możesz usunąć [T {thing_acc}]?", "[T {thing_nom}] ma zniknąć", "zabierz [T {thing_acc}]",
    "nie chcę [T {thing_gen}] na zdjęciu", "pokaż {picture} bez [T {thing_gen}]", "wytnij [T {thing_acc}] z kadru",
    "zdejmij [T <{she_acc}>] [P ze stołu]", "niech [T {things_nom}] znikną", "wywal [T {thing_acc}]",
    "[T {thing_nom}] do usunięcia", "wystempluj [T {thing_acc}]", "poproszę o usunięcie [T {thing_gen}]",
    "sprzątnij [T {thing_acc}]", "widzisz [T tę <{she_acc}>]? Wyrzuć ją", "[T {things_nom}] przeszkadzają, wygumkuj je",
    "[T ten <{he_of}>] psuje kadr, zlikwiduj go"]
  remove count=many: ["żadnych [T <{many_gen}>]", "usuń [T <{many_of}>], co do sztuki", "wymaż [T każdą <{she_acc}>]",
    "ma nie zostać [T ani jeden <{he_of}>]"]
  remove scope=background: ["usuń [T <tło>]", "wytnij [T <tło>]"]
  replace: ["zamień [T {thing_acc}] na [N {other_acc}]", "zastąp [T {thing_acc}] [N {other_ins}]",
    "zmień [T {thing_acc}] w [N {other_acc}]", "wymień [T {thing_acc}] na [N {other_acc}]",
    "podmień [T {thing_acc}] na [N {other_acc}]", "[N {other_nom}] zamiast [T {thing_gen}]",
    "zamiast [T {thing_gen}] daj [N {other_acc}]", "zrób z [T tej <{she_gen}>] [N {other_acc}]",
    "[T {thing_nom}] → [N {other_nom}]", "czy możesz zamienić [T {thing_acc}] na [N {other_acc}]?",
    "proszę zastąpić [T {thing_acc}] [N {other_ins}]", "wstaw [N {other_acc}] w miejsce [T {thing_gen}]",
    "przerób [T {thing_acc}] na [N {other_acc}]", "zrób z tego [N {other_acc}]",
    "niech [T {thing_nom}] stanie się [N {other_ins}]", "[T {things_nom}] do wymiany na [N {other_acc}]",
    "tam, gdzie jest [T {thing_nom}], ma być [N {other_nom}]", "wolę [N {other_acc}] niż [T {thing_acc}]",
    "nie [T {thing_nom}], tylko [N {other_nom}]", "przemień [T {thing_acc}] w [N {other_acc}]",
    "zmień [T {backdrop}] na [N {scenery}]", "zabierz [T {thing_acc}], a w zamian postaw [N {other_acc}]",
    "[T ta <{she_nom}>] tu nie pasuje, zmień ją na [N {other_acc}]",
    "widzisz [T ten <{he_of}>]? Na jego miejscu chcę [N {other_acc}]"]
  replace scope=background: ["jako [T <tło>] ustaw [N {scenery}]"]
  recolour: ["zmień kolor [T {thing_gen}] na [N {colour_he}]", "pomaluj [T {thing_acc}] na [N {colour}]",
    "zrób [T {thing_acc}] na [N {colour}]", "przemaluj [T {thing_acc}] na [N {colour}]",
    "niech [T <{she_nom}>] będzie [N {colour_she}]", "[T <{he_of}>] ma być [N {colour_he}]",
    "[T {things_nom}] powinny być [N {colour_many}]", "czy możesz zmienić kolor [T {thing_gen}] na [N {colour_he}]?",
    "chcę [T {thing_acc}] w kolorze [N {colour_loc}]", "pokoloruj [T {thing_acc}] na [N {colour}]",
    "zmień [T <{he_of}>] z szarego na [N {colour_he}]", "proszę przefarbować [T {thing_acc}] na [N {colour}]",
    "[T {thing_nom}] → [N {colour_he}]", "nadaj [T {thing_dat}] kolor [N {colour_he}]",
    "[T {thing_nom}] ma być z [N {material}]", "pokaż [T {thing_acc}] w wersji z [N {material}]",
    "polakieruj [T {thing_acc}] na [N {colour}]", "jak wygląda [T {thing_nom}] w kolorze [N {colour_loc}]?",
    "zrób [T <krowę>] na [N czarno-biało]", "daj [T {thing_dat}] [N wzór w kwiaty]",
    "zmień kolor [T <koszuli> mężczyzny] na [N {colour_he}]", "obij [T <kanapę>] [N zielonym welurem]",
    "zabarw [T {backdrop}] na [N {colour}]", "widzisz [T tę <{she_acc}>]? Machnij ją na [N {colour}]",
    "[T {things_nom}] są nudne, niech będą [N {colour_many}]"]
  alter: ["niech [T {being_nom}] [N {pose}]", "[N otwórz] [T <drzwi>]", "[N powiększ] [T {thing_acc}] dwukrotnie",
    "przesuń [T {thing_acc}] [N pod ścianę]", "[N pomniejsz] [T {thing_acc}]", "spraw, żeby [T <pies>] [N się położył]",
    "[T {being_nom}] ma [N mieć smutną minę]", "[T <{he_of}>] ma wyglądać na [N stary i zniszczony]",
    "[N obróć] [T {thing_acc}] bokiem", "[T {things_nom}] muszą stać [N bardziej z tyłu]",
    "proszę [N zamknąć] [T <okno>]"]
  write: ["napisz \"[Q {text}]\" na [T <tabliczce>]", "zmień napis na [T <koszulce>] na „[Q {text}]”",
    "na [T <tablicy>] ma być napisane [Q {text}]", "zamień \"Wyjście\" na \"[Q {text}]\"",
    "dodaj [P {place}] napis '[Q {text}]'", "podpisz [T {thing_acc}] słowami „[Q {text}]”",
    "możesz dopisać [P u góry] \"[Q {text}]\"?", "napis ma brzmieć: [Q {text}]",
    "nadrukuj na [T <kubku>] tekst [Q {text}]", "zmień tytuł na \"[Q {text}]\""]
  restyle scope=whole: ["zrób z tego [N akwarelę]", "{picture_nom} w stylu [N van Gogha]", "niech będzie [N {season}]",
    "styl [N anime]", "przerób {picture} na [N {style}]", "niech [N pada śnieg]", "jak by to wyglądało [N we mgle]?",
    "chcę {picture} jako [N {style}]", "urządź {room} [N po skandynawsku]", "nadaj całości [N klimat lat 70.]"]
  describe scope=whole: [zdjęcie siedzącego psa, dwa koty śpią na kanapie, "stary, roześmiany mężczyzna",
    jasny salon z kominkiem, kobieta jadąca rowerem w deszczu, czerwony autobus przed dworcem,
    ujęcie ptaka z rozpostartymi skrzydłami, dzieci bawią się na plaży, drewniana chata w górach o świcie,
    na stole stoi wazon z tulipanami]
  keep: ["zostaw [T {thing_acc}] bez zmian", "nie ruszaj [T {thing_gen}]", "nie usuwaj [T {thing_gen}]",
    "[T {thing_nom}] ma zostać", "nie zmieniając [T {thing_gen}]", "[T {things_nom}] nie mogą zniknąć",
    "zachowaj [T <oświetlenie>]", "ręce precz od [T {thing_gen}]", "zostaw [T {thing_acc}] w spokoju",
    "[T {thing_nom}] zostaje", "[T {thing_gen}] proszę nie dotykać"]
  keep scope=whole: [reszta bez zmian, nic więcej nie zmieniaj, "wszystko inne zostaw tak, jak jest",
    poza tym wszystko po staremu, nie ruszając niczego innego, nie grzeb w kolorach, "nie zmieniaj {aspect_gen}",
    "{aspect} ma zostać bez zmian", "zdjęcie nie może być {comparative}", "nie rób {adverb}",
    "nie dodawaj żadnych lamp", "{aspect} jest w porządku", "nie ruszaj {aspect_gen}"]
  keep scope=background: ["[T <tło>] zostaje takie, jakie jest", "to samo [T <tło>]", "nie zmieniaj [T <tła>]"]
  brighten scope=whole: ["rozjaśnij {picture}", "zrób {bit} jaśniej", jest o wiele za ciemno, więcej światła,
    "możesz rozjaśnić {picture}?", "{raise} {lum}", "proszę {bit} {upward} {lum}", "{picture_nom} ma być {brighter}",
    "{picture_nom} jest zbyt {dark}", "niech {picture_nom} będzie mniej {dark}", zdjęcie jest niedoświetlone,
    ekspozycja o działkę w górę, "doświetl {room}", "ciemno jak w piwnicy, wpuść więcej dziennego światła",
    niech lampy świecą mocniej, "rozświetl {room}", "pojaśnij {picture}", "podjaśnij trochę", "rozjaśnić {room}",
    "wzmocnij oświetlenie", "podkręć lampy", "dołóż światła", "rozprosz półmrok"]
  brighten: ["rozjaśnij [T {thing_acc}]", "doświetl [T {thing_acc}]"]
  darken scope=whole: ["przyciemnij {picture}", "zrób {bit} ciemniej", jest o wiele za jasno, mniej światła,
    "możesz ściemnić {picture}?", "{lower} {lum}", "proszę {bit} {downward} {lum}", "{picture_nom} ma być {darker}",
    "{picture_nom} jest zbyt {bright}", "niech {picture_nom} będzie mniej {bright}", zdjęcie jest prześwietlone,
    ekspozycja o działkę w dół, "zaciemnij {room}", "aż razi w oczy, przygaś światło", niech lampy świecą słabiej,
    "zacień {room}", "pociemnij {picture}", "ściemnij trochę", "przyciemnić {room}", "osłab oświetlenie",
    "przyćmij lampy", "ujmij światła", "pogłęb półmrok"]
  darken: ["przyciemnij [T {thing_acc}]", "[T {backdrop}] ma być ciemniejsze"]
  warm scope=whole: ["ociepl {picture}", ociepl kolory, "niech światło będzie {warmer}",
    "{picture_nom} jest zbyt {coolish}", usuń niebieski zafarb, "światło ma być mniej {coolish}",
    ustaw cieplejszy balans bieli, "przesuń balans bieli w stronę {warmhue}", "oświetl {room} {warmlamp}",
    zdjęciu brakuje ciepła, "przytulniejsze, złote światło", nałóż miodową poświatę, cieplejsze tony,
    "wygląda jak w szpitalu, przełącz lampy na ciepłą barwę", "ociepl oświetlenie", "ocieplić barwę światła",
    "ogrzej tonację", "ozłoć światło w pokoju", "zażółć lekko światło", "wzmocnij ciepłe tony", "złagodź chłód światła",
    "ujmij światłu błękitu"]
  warm: ["nadaj [T {thing_dat}] cieplejszy ton"]
  cool scope=whole: ["ochłodź {picture}", schłodź kolory, "niech światło będzie {cooler}",
    "{picture_nom} jest zbyt {warmish}", usuń żółty zafarb, "światło ma być mniej {warmish}",
    ustaw chłodniejszy balans bieli, "przesuń balans bieli w stronę {coolhue}", "oświetl {room} {coollamp}",
    w zdjęciu jest za dużo ciepła, "świeższe, błękitnawe światło", nałóż lodowatą poświatę, zimniejsze tony,
    "żółto jak w starej knajpie, przełącz lampy na zimną barwę", "ozięb oświetlenie", "ochłodzić barwę światła",
    "wychłodź tonację", "ostudź światło w pokoju", "zaniebieść lekko światło", "wzmocnij zimne tony",
    "złagodź ciepło światła", "ujmij światłu żółci"]
  cool: ["ochłodź [T {backdrop}]"]
  saturate scope=whole: ["{raise} {sat}", "proszę {bit} {upward} {sat}", "niech kolory będą {vivider}", więcej koloru,
    "kolory są zbyt {pale}", "barwy mają być mniej {pale}", "kolory są za mało {vivid}", ożyw kolory, nasyć barwy,
    "{picture_nom} ma być bardziej kolorowe", "nasycenie +30", kolory mają bić po oczach, na żywo było dużo barwniej,
    "wszystko wyblakło, dodaj kolorom mocy", "nasyć mocniej kolory", "zintensyfikuj barwy", "podrasuj kolory",
    "wzmocnij {sat}", "dołóż nasycenia"]
  saturate: ["podbij kolory [T {thing_gen}]"]
  desaturate scope=whole: ["{lower} {sat}", "proszę {bit} {downward} {sat}", "niech kolory będą {paler}",
    trochę mniej koloru, "kolory są zbyt {vivid}", "barwy mają być mniej {vivid}", kolory są przesycone, stonuj kolory,
    przygaś barwy, "{picture_nom} ma być mniej kolorowe", nasycenie -30, za pstrokato, "lekko odbarw {picture}",
    "wygląda jak odpust, uspokój te kolory", "zdesaturuj lekko kolory", "przytłum barwy", "wycisz kolory",
    "osłab {sat}", "ujmij nasycenia"]
  desaturate: ["zmniejsz nasycenie [T {thing_gen}]"]
  monochrome scope=whole: [zrób czarno-białe zdjęcie, "zmień {picture} na czerń i biel",
    przekonwertuj do skali szarości, usuń wszystkie kolory, "{picture_nom} ma być czarno-białe",
    chcę to całkiem bez koloru, wersja monochromatyczna, nasycenie do zera, same odcienie szarości, z koloru na cz-b,
    "możesz zrobić to w czerni i bieli?", "całkowicie odbarw {picture}", jak z czarno-białej kliszy,
    "kolor jest zbędny, wyrzuć go zupełnie", "zdesaturuj {picture} do końca", "odbarwić zupełnie",
    "pozbaw {picture} kolorów", "przerób {picture} na monochrom", "wytnij cały kolor"]
  colourise scope=whole: [pokoloruj to stare czarno-białe zdjęcie, zrób z tego kolorową fotografię,
    "pokoloryzuj {picture}", poproszę w kolorze, z cz-b na kolor, chcę zobaczyć tę starą odbitkę w kolorze,
    niech nie będzie już czarno-białe, prawdziwe barwy zamiast szarości, dodaj kolory do czarno-białego portretu,
    "możesz pokolorować ten szary skan?", "jak to wtedy wyglądało w kolorze?", "koloryzacja {picture_gen}",
    jak z kolorowej kliszy, "jest czarno-białe, przywróć mu barwy", "skoloryzuj {picture}", "pokolorować",
    "ubarw tę czarno-białą fotografię", "przerób czerń i biel na kolor", "odtwórz kolory na tym szarym zdjęciu"]
  raise_contrast scope=whole: [więcej kontrastu, "{raise} {con}", "możesz {bit} {upward} {con}?",
    "{picture_nom} jest zbyt {flat}", "{picture_nom} ma być bardziej {punchy}",
    "niech {picture_nom} będzie mniej {flat}", kontrast jest za słaby, "kontrast +25", głębsza czerń i czystsza biel,
    mocniej oddziel światła od cieni, nałóż wyraźną krzywą S, zdjęciu brakuje kontrastu, wzmocnij kontrast,
    "wszystko zlewa się w szarość, rozciągnij histogram", "skontrastuj {picture}", "spotęguj {con}", "uwydatnij {con}",
    "dołóż kontrastu", "utwardź kontrast"]
  raise_contrast: ["zwiększ kontrast [T {thing_gen}]"]
  lower_contrast scope=whole: [mniej kontrastu, "{lower} {con}", "możesz {bit} {downward} {con}?",
    "{picture_nom} jest zbyt {punchy}", "{picture_nom} ma być bardziej płaskie tonalnie",
    "niech {picture_nom} będzie mniej {punchy}", kontrast jest za mocny, kontrast -25,
    płytsza czerń i łagodniejsza biel, zbliż światła do cieni, spłaszcz krzywą, kontrasty są za ostre, złagodź kontrast,
    "światła i cienie się gryzą, wyrównaj je", "spłaszcz tonalnie {picture}", "osłab {con}", "przytłum {con}",
    "ujmij kontrastu", "zmiękcz kontrast"]
  lower_contrast: ["zmniejsz kontrast [T {thing_gen}]"]
  sharpen scope=whole: ["wyostrz {picture}", popraw ostrość, "{picture_nom} jest zbyt {fuzzy}", "{raise} {acuity}",
    "{lower} {haze}", "niech {picture_nom} będzie mniej {fuzzy}", usuń rozmycie, ma być ostre jak brzytwa,
    zdjęcie jest poruszone, wydobądź szczegóły, "da się to podostrzyć?", ostrość jest nietrafiona,
    "{picture_nom} ma być bardziej {crisp}", "kontury są miękkie, zaostrz je", "doostrz {picture}", "wyostrzyć",
    "uwydatnij detale", "dołóż ostrości", "osłab {haze}"]
  sharpen: ["wyostrz [T {thing_acc}]", "ustaw ostrość na [T {thing_acc}]"]
  blur scope=whole: ["rozmyj {picture}", rozmaż całość, "{picture_nom} jest zbyt {crisp}", "{lower} {acuity}",
    "{raise} {haze}", "niech {picture_nom} będzie mniej {crisp}", dodaj lekkie rozmycie, ma być jak przez matową szybę,
    zatrzyj szczegóły, "da się to zblurować?", wszystko poza ostrością, "{picture_nom} ma być {fuzzy}",
    nałóż rozmycie Gaussa, "kontury są za ostre, zmiękcz je", "rozostrz {picture}", "rozmyć", "zamaż detale",
    "ujmij ostrości", "wzmocnij {haze}"]
  blur: ["rozmyj [T {backdrop}]", "zamaż [T <twarz>]", "zbluruj [T {thing_acc}]"]
  mirror scope=whole: ["odbij {picture} w poziomie", zrób odbicie lustrzane, zamień lewą stronę z prawą,
    "chcę {picture} w lustrzanym odbiciu", "możesz odbić to lustrzanie?", "przerzuć {picture} w poziomie",
    "odwróć {picture} z lewej na prawą", odbicie poziome, "to, co po lewej, ma być po prawej i odwrotnie",
    odbij względem osi pionowej, "tak, jak widać w lustrze", "selfie wyszło w odbiciu lustrzanym, odwróć je z powrotem",
    flip poziomy, "zamień strony {picture_gen}"]
  upend scope=whole: ["odbij {picture} w pionie", "odwróć {picture} do góry nogami", zamień górę z dołem,
    "chcę {picture} do góry nogami", "możesz postawić to na głowie?", "przerzuć {picture} w pionie",
    "odwróć {picture} z góry na dół", odbicie pionowe, "to, co u góry, ma być na dole i odwrotnie",
    odbij względem osi poziomej, "{picture_nom} ma być do góry dnem",
    "skan wyszedł do góry nogami, odwróć go z powrotem", flip pionowy, "wywróć {picture} górą do dołu"]
  zoom_in scope=whole: [przybliż, wykadruj ciaśniej, to jest za daleko, "przybliż [T {thing_acc}]",
    "zrób zbliżenie na [T {thing_acc}]", "zoom na [T {thing_acc}]", "podejdź z aparatem bliżej [T {thing_gen}]",
    "[T {thing_nom}] ma wypełniać kadr", "przytnij zdjęcie do [T {thing_gen}]",
    "chcę zobaczyć [T {thing_acc}] z bliska", "możesz najechać kamerą na [T {thing_acc}]?", "zbliżenie [T {thing_gen}]",
    "zawęź kadr wokół [T {thing_gen}]", "chodzi mi o [T <{she_acc}>], wykadruj ją z bliska",
    wokół motywu jest za dużo miejsca]
  zoom_out scope=whole: [oddal, "oddal trochę {picture}", to jest za blisko, pokaż więcej otoczenia, poszerz kadr,
    "rozszerz {picture} poza krawędzie", cofnij się o kilka kroków, cały pokój ma się zmieścić w kadrze, szerszy kąt,
    chcę to zobaczyć z większej odległości, nie tak ciasno przycięte, "możesz zrobić plan ogólny?",
    "za dużo ucięło po bokach, odjedź kamerą", wokół motywu jest za mało miejsca]
