# Model-labelled training sentences in English.
words:
  thing: [the <dog>, the red <car>, her <hat>, that old <traffic light>, one of the <pizzas>,
    the second <chair> from the left, the <sofa>, the wooden <coffee table>, the <woman>, this <vase>,
    the <fire hydrant>, his <tie>, the <bus>, the <teddy bear>, the <laptop>, the white <toilet>, the <clock tower>,
    the <frisbee>, the <cake>, the <rug>, the tall <floor lamp>, the <umbrella>, "<cat>", "<bench>", the man's <beard>,
    his left <shoe>, the girl's <hair>, the <giraffe>, the <boat>, the <tree>, the <ceiling fan>, my <bed>,
    the <painting>, the <mirror>, the <cup> left of the plate, the largest <apple>, the <bottle> closest to the camera,
    the small blue <cube> in the middle, the third <book> from the right, the <kite> at the top, the <stop sign>,
    the <fridge>, the <person> in the background, the black and white <cow>, the <hot dog>, the <orange>,
    the dark <cabinet>, the <roof>, the <pillow> on the bed, the <shirt> of the man, the <bowl> between the two glasses,
    the green <mug> in the bottom row, "the <{one_of}>", "the <{one_of}>", "the <{one_of}>", "the <{one_of}>",
    "the white <{one_of}>", "the <{one_of}> on the shelf", "<{one_of}>", "one of the <{many_of}>"]
  thing count=many: [the <balloons>, all the <cars>, the <curtains>, those <people>, every <window>,
    the <flowers> in the vase, all of the <birds>, the kitchen <cabinets>, the <cup> and the plate, the eight <candles>,
    the <walls>, each yellow <tile>, "the <{many_of}>", "the <{many_of}>", "the <{many_of}>", "the <{many_of}>",
    "the <{many_of}>", "the white <{many_of}>", "the <{many_of}> on the shelf", "<{many_of}>", "his <{many_of}>"]
  one_of: [cat, horse, zebra, bicycle, apple, pear, carrot, sofa, desk, frame, poster, blind, jar, bowl, spoon, fork,
    loaf, leaf, goose, mouse, man, woman, kid, tourist, skier, sign, pole, wire, stone, cloud, bush, fern, tulip, shoe,
    sock, toy, doll, phone, monitor, cable, basket, bag, tray, lantern, scooter, tractor, van, tent, flag, duck, bear,
    rabbit, cookie, lemon, pizza, dish, torch, octopus, canvas, mattress, compass, atlas, lens, harness]
  many_of: [cats, horses, zebras, bicycles, apples, pears, carrots, sofas, desks, frames, posters, blinds, jars, bowls,
    spoons, forks, loaves, leaves, geese, mice, men, women, kids, tourists, skiers, signs, poles, wires, stones, clouds,
    bushes, ferns, tulips, shoes, socks, toys, dolls, phones, monitors, cables, baskets, bags, trays, lanterns,
    scooters, tractors, vans, tents, flags, ducks, bears, rabbits, cookies, lemons, pizzas, dishes, torches, people,
    children, cattle, mattresses, canvases, lenses, spectators]
  thing count=2: [both <cups>, two of the <sheep>, the two <men>, the 2 <pillows>]
  thing count=3: [the three <stools>, all 3 <donuts>]
  thing count=4: [the four <dining chairs>]
  thing count=5: [all five <bananas>]
  thing count=6: [the six <eggs>]
  thing side=left: [the <cup> on the left, the left <zebra>, the leftmost red <chair> in the top row,
    the <plant> in the lower left corner, the <truck> on the left side of the image]
  thing side=right: [the <lamp> on the right, the rightmost <bottle>, the right-hand <armchair>,
    the <bird> at the top right, the <boy> on the far right]
  one: [the <cat>, the <plate>, the <train>, the <table>, the brown <horse>, the <motorcycle>, the <sandwich>,
    the <couch>, her <dress>, the <surfboard>, the <door>, the <microwave>, the <floor>, the <barn>, his <jacket>,
    the <baseball bat>, the <sink>, the <fence>, the <remote control>, the <airplane>, the <broccoli>, that <suitcase>,
    the <countertop>, the dog's <collar>, the <bridge>, "<bowl>", the striped <blanket>, the middle <jar>,
    the <building> behind the bus, the <mountain>, the <TV>, one <cushion>, the <grass>]
  one side=left: [the <vase> on the left, the leftmost <car>]
  one side=right: [the <chair> on the right, the right <elephant>]
  plural count=many: [the <chairs>, the <bananas>, all the <plates>, the <leaves>, these <boxes>, the <towels>,
    the <cows>, the <power lines>, the <tiles>, "the <{many_of}>", "the <{many_of}>", "the small <{many_of}>"]
  plural count=2: [both <dogs>, the two <lamps>]
  plural count=3: [the three <boats>]
  being: [the <man>, the <woman>, the <dog>, the <cat>, the little <girl>, the <boy>, the <bear>, the <skier>,
    the <baby>, the old <lady>, the <tennis player>, the <horse>, the <chef>, the <guy> in the blue shirt,
    this <person>, the <monkey>, "<man>"]
  being side=left: [the <child> on the left]
  being side=right: [the <woman> on the right]
  wearer: [the <man>, the <woman>, the <dog>, the <kid>, the <cat>, the <surfer>, the <bride>, the <teddy bear>,
    the <batter>, the young <girl>]
  holder: [the <plate>, the <table>, the <bowl>, the <shelf>, the <pizza>, the <truck>, the <bed>, the <basket>,
    the <desk>]
  opener: [the <door>, the <window>, the <laptop>, the <oven>, the <umbrella>, the <suitcase>, the top <drawer>,
    the <toilet lid>]
  landmark: [the sofa, the window, the man, the tree, the bed, the sink, the car, the plate, the fireplace, the dog,
    the building, the red chair, the TV]
  new: [a <cat>, a green leather <sofa>, some <water>, a <rainbow>, an <eagle>, a <painting>, a <mirror>,
    a warm <blanket>, a bright <lamp>, a <cup of coffee>, a small potted <plant>, a <police car>, another <chair>,
    a <person>, a <dinosaur>, "<ketchup>", a sharp <knife>, a <lighthouse>, one <strawberry>, a cool <motorbike>,
    a black and white <puppy>, a <waterfall>, a <ceiling light>, "<smoke>", an antique brass <wall clock>,
    a <stop sign>, "<salt> and pepper", the <lamp> from the second image, a <spaceship>, "<rat>",
    the <armchair> from the reference picture, a <photo> of a dog, a <slice of cake>, a round jute <rug>,
    a little <boy>, "<track lighting>"]
  new count=2: [two <candles>, "2 <ducks>", a couple of <cushions>, two more <people>]
  new count=3: [three <hot air balloons>, "3 <dogs>", three red <apples>]
  new count=4: [four <bar stools>, "4 <cookies>"]
  new count=5: [five <sailboats>, "5 yellow <tulips>"]
  new count=6: [six <cupcakes>, "6 <stars>"]
  new count=many: [some <flowers>, a number of <balloons>, a few <birds>, "<clouds>", lots of <books>,
    several <tourists>, ten <sheep>, "<fireworks>", more <trees>, a flock of <seagulls>, "<french fries>"]
  other: [a <tiger>, a <bicycle>, a <pizza>, a glass <coffee table>, an <ice cream cone>, a <robot>,
    a yellow <school bus>, a <pumpkin>, a <rabbit>, a <castle>, an <orange>, a velvet <armchair>, "<roses>",
    two <kittens>, some <grapes>, a <palm tree>, a <guitar>, "<burger>", a <wine glass>, a <chandelier>,
    a <soccer ball>, a <fire truck>, an old <woman>, a <bookshelf>, a <watercolour painting>,
    the <sofa> from the second image, the <vase> in the reference photo, a small purple <cylinder>, a <dragon>,
    a <fountain>]
  garment: [a <hat>, "<sunglasses>", a red <scarf>, a <cowboy hat>, a <crown>, a <bow tie>, a leather <jacket>,
    a <helmet>, a <face mask>, a <necklace>]
  held: [an <umbrella>, a <book>, a <sword>, a red <balloon>, a <phone>, a <bouquet>, a <tennis racket>, a <banana>,
    a <flag>]
  feature: [a <beard>, "<wings>", a <moustache>, a <tattoo>, "<horns>", "<freckles>"]
  noun: ["<dog>", "<car>", "<lamp>", "<hat>", "<table>", "<fence>", "<trash can>", "<curtain>", "<bike>", "<shirt>",
    "<cake>", "<street light>", "<carpet>"]
  place: [on the table, "next to {landmark}", in the sky, "behind {landmark}", in the background, on the wall,
    "in front of {landmark}", on the floor, in the corner, "near {landmark}", on the grass, "under {landmark}",
    "above {landmark}", in the water, "on top of {landmark}", in the middle, "to the left of {landmark}",
    "to the right of {landmark}", "between {landmark} and {landmark}", in the foreground, on the road,
    "beside {landmark}", on the plate, in his left hand, "by {landmark}", inside the bowl, at the bottom of the frame]
  place side=right: [on the right, in the top right corner, on the right side of the picture, at the lower right]
  place side=left: [on the left, in the bottom left corner, on the left-hand side, at the far left of the frame]
  source: [from the table, from the wall, from the street, from the background, from the shelf, from the field,
    "from behind {landmark}", from the sky]
  colour: [red, blue, green, black, white, yellow, pink, purple, orange, brown, grey, gold, navy blue, dark green,
    light gray, bright red, beige, teal, black and white, silver, matte black, warm white, sage green, a deep burgundy,
    pale blue, turquoise]
  hue: [red, white, blue, black, brown, green, grey, yellow]
  material: [wood, glass, marble, brushed steel, leather, brick, plastic, velvet, stone, dark walnut, concrete, ceramic,
    rattan, copper, ice]
  pattern: [striped, wooden, checkered, polka-dotted, metallic, floral, plaid, rainbow coloured, golden, transparent]
  verb: [sit down, smile, jump, run, lie down, look at the camera, wave, stand up, sleep, laugh, cry, dance,
    turn around, raise one arm, yawn, look to the left, stick its tongue out, close their eyes, kneel,
    face the other way, eat, frown]
  doing: [sitting, smiling, jumping, running, lying down, looking up, sleeping, waving, standing on one leg, laughing,
    walking away, bending over]
  mood: [angry, happy, sad, surprised, older, younger, scared, asleep, taller, tired]
  state: [bigger, smaller, broken, empty, wet, twice as large, rusty, clean, longer, open, closed, upside down, dirty,
    half the size, round, shorter]
  goal: [to the wall, to the left, to the right, "closer to {landmark}", onto the floor, to the centre, further back,
    "next to {landmark}", up a little]
  style: [a watercolour, an oil painting, a pencil sketch, a cartoon, anime, pixel art, a Van Gogh painting, pop art,
    a comic book panel, a 3D render, a vintage postcard, claymation, a charcoal drawing]
  genre: [impressionist, cyberpunk, Studio Ghibli, Scandinavian, art deco, sepia, ukiyo-e, minimalist, industrial,
    "1970s", cubist]
  season: [night, winter, autumn, sunset, summer, spring, daytime, dawn, nighttime, dusk]
  weather: [rainy, snowy, foggy, sunny, stormy, overcast]
  text: [STOP, Open, Do not remove, Happy Birthday, "SALE 50% OFF", Welcome home, Add milk, Main Street, "2025",
    Make it blue, hello world, EXIT, Fish and Chips, Keep left, Joe's Cafe, No parking, I love you, Turn off the lights,
    "42"]
  sign: [the <sign>, the <banner>, his <t-shirt>, the <cake>, the <label>, the <chalkboard>, the <poster>,
    the <license plate>, the <mug>]
  sign side=left: [the <billboard> on the left]
  sign side=right: [the right <street sign>]
  picture: [the photo, this image, the whole scene, the room, it, the picture, the image, this, the entire shot,
    this pic]
  frame: [the photo, the image, the picture, the scene, the frame]
  backdrop scope=background: [the <background>, the <sky>, the <backdrop>, "<background>", the <scenery> behind them]
  vista: [a <beach>, a snowy <forest>, a <city skyline>, "<mountains>", outer <space>, a <desert>, a starry <night sky>,
    a <library>, a green <meadow>]
  rest: [the rest, everything else, all other objects, the rest of the image, all the other details,
    the remaining scene, every other pixel]
  subject: [a dog, a woman, an old man, a cat, two children, a brown bear, a young couple, a horse,
    a girl in a red coat, three friends, a parrot]
  item: [a red bus, a wooden chair, a bowl of fruit, a vase of tulips, a vintage car, a chocolate cake, a white sofa,
    an open book, two bicycles]
  locale: [on a beach, in a park, in a kitchen, on a city street, in the snow, by a lake, in a bright living room,
    on a sofa, under a tree, at night]
  bit: [a bit, slightly, much, a little, a lot, way, somewhat]
  opening: ["please ", "now ", "could you ", "can you ", "just ", "pls ", "I need you to ", "ok ", "next, ", "kindly ",
    "in this image, ", "hey, ", "try to ", "go ahead and ", "edit the photo: ", "would you please "]
  join: [" and ", ", then ", ". ", ". Also, ", "; ", ", ", ", and ", " and then ", " and also ", ". Then ", " & ",
    ". After that, ", ", plus ", ". Finally, "]
  aside: [", ", ". ", " but ", " and ", " ", ", but ", "; ", " - "]
  ending: [".", "!", ", please.", ". Thanks!", " please", " thx", "...", ". Thank you."]
  increase: ["increase", "raise", "boost", "turn up", "bump up", "crank up", "push up", "dial up", "up", "heighten",
    "amp up", "pump up", "step up", "nudge up"]
  decrease: ["decrease", "lower", "reduce", "turn down", "bring down", "dial back", "pull down", "cut", "drop",
    "lessen", "tone down", "ease off", "scale back", "knock down"]
  too: ["too", "far too", "a bit too", "way too", "overly", "a touch too", "excessively"]
  brightness: ["brightness", "exposure", "light level", "luminosity", "illumination", "ambient light",
    "amount of light", "light intensity", "luminance", "EV", "lumens"]
  darkness: ["darkness", "gloom", "dimness", "murkiness", "underexposure"]
  warmth: ["warmth", "amber tones", "yellow cast", "orange tint", "golden hue", "warm tones", "yellowness",
    "reddish cast"]
  coolness: ["coolness", "blue tones", "blue cast", "bluish tint", "icy hue", "cool tones", "coldness", "cyan cast"]
  saturation: ["saturation", "vibrance", "colour intensity", "chroma", "vividness", "color saturation",
    "richness of the colors", "vibrancy", "colourfulness"]
  contrast: ["contrast", "tonal contrast", "global contrast", "tonal separation", "difference between light and dark",
    "contrast ratio", "gap between highlights and shadows"]
  sharpness: ["sharpness", "clarity", "crispness", "definition", "edge detail", "sharpening", "acutance"]
  fuzziness: ["blur", "blurriness", "softness", "fuzziness", "motion blur", "lens blur"]
  bright_adj: ["bright", "luminous", "well lit", "light and airy", "brightly lit", "light-filled", "radiant",
    "high-key", "illuminated"]
  dark_adj: ["dark", "dim", "gloomy", "murky", "dimly lit", "shadowy", "low-key", "dingy", "sombre", "dark and moody"]
  warm_adj: ["warm", "golden", "amber", "yellowish", "orangey", "warm-toned", "warm and cosy", "honey-toned", "toasty",
    "sun-kissed"]
  cool_adj: ["cool", "cold", "bluish", "icy", "cool-toned", "chilly", "steely", "cold and clinical", "frosty",
    "blue-tinted"]
  vivid_adj: ["vivid", "vibrant", "saturated", "colourful", "colorful", "richly coloured", "intense in colour",
    "bold in color", "garish"]
  muted_adj: ["muted", "pale", "faded", "desaturated", "drab", "washed out", "pastel", "subdued in colour",
    "dull in color", "greyish"]
  punchy_adj: ["contrasty", "punchy", "high-contrast", "stark", "hard in tone", "tonally dramatic",
    "harsh in contrast"]
  flat_adj: ["flat", "low-contrast", "milky", "soft in contrast", "tonally even", "flat and hazy", "matte"]
  crisp_adj: ["sharp", "crisp", "in focus", "well defined", "clear", "detailed"]
  fuzzy_adj: ["blurry", "fuzzy", "blurred", "out of focus", "defocused", "smeared"]
  brighter: ["brighter", "lighter", "airier", "better lit", "less dim"]
  darker: ["darker", "dimmer", "gloomier", "moodier and darker", "less bright"]
  warmer: ["warmer", "more golden", "yellower", "cosier and warmer", "less cold"]
  cooler: ["cooler", "colder", "bluer", "icier", "less yellow"]
  warm_light: ["candlelight", "golden hour sunlight", "warm tungsten bulbs", "incandescent lamplight",
    "amber firelight", "2700K bulbs", "soft 3000 K lighting", "warm white LEDs", "the orange glow of a low sun",
    "Edison bulbs", "yellow halogen light", "sodium lamps"]
  cool_light: ["cool white LEDs", "bluish moonlight", "cold fluorescent tubes", "6500K bulbs", "crisp 7000 K lighting",
    "blue hour light", "cool north light", "icy winter daylight", "clinical white light", "cool overcast skylight"]
  strong_light: ["plenty of daylight", "bright midday sun", "powerful studio lights", "strong overhead lighting",
    "abundant natural light", "floodlights", "a big bright softbox", "every lamp at full power"]
  weak_light: ["only a faint night light", "very little light", "low, dimmed lamps", "barely any daylight",
    "a single weak bulb", "subdued low-level lighting", "just a sliver of light", "the dimmers at ten percent"]
  warm_hue: ["amber", "orange", "yellow", "gold", "honey", "peach", "copper"]
  cool_hue: ["blue", "cyan", "steel blue", "icy blue", "teal", "blue-white"]
  low_kelvin: ["2700K", "3000 K", "2200 kelvin", "2500k", "3200K", "1900 K"]
  high_kelvin: ["6500K", "7000 K", "8000 kelvin", "6000k", "7500K", "9000 K"]
  interior: ["the room", "this living room", "the bedroom", "the kitchen", "the space", "the interior", "the scene",
    "the office", "this portrait"]
  lighting: ["the lighting", "the light", "the ambience", "the atmosphere", "the mood", "the overall look",
    "the ambient lighting"]
  stops: ["one stop", "half a stop", "two stops", "20%", "1.5 EV", "a notch"]
  realism: ["with natural shadows", "with realistic reflections on every surface",
    "falling evenly across the walls and floor", "coming in from the left", "spilling over the furniture",
    "like in an interior magazine"]
  fitting: ["the <lamp>", "the <pendant light>", "the <ceiling light>", "the <lampshade>", "the <chandelier>",
    "the bright <desk lamp>", "the <wall sconce>", "the <light fixture>", "the <lantern>", "the dim <bulb>"]
  luminaire: ["a <floor lamp>", "a warm white <LED strip>", "a brass <pendant light>", "a bright <spotlight>",
    "a dark <lampshade>", "a cool blue <neon sign>", "an amber glass <lantern>", "a <skylight>",
    "a dimmable <reading light>", "a golden <chandelier>"]
  paintwork: ["warm beige", "cool grey", "bright yellow", "dark blue", "light green", "vivid orange", "muted pink",
    "pale gold", "amber", "icy blue"]
  countables: ["<cats>", "<chairs>", "<apples>", "<candles>", "<boats>", "<cups>", "<birds>", "<pillows>", "<lamps>"]
  single: ["<cat>", "<chair>", "<apple>", "<candle>", "<boat>", "<cup>", "<bird>", "<pillow>", "<lamp>"]
  sitter: ["the dog", "the woman", "him", "her", "them", "the car", "the product", "the cat", "this man",
    "the subject", "me", "the couple"]
  venue: ["a <forest>", "a <desert>", "a busy <market>", "a modern <office>", "a snowy <village>", "a <jungle>",
    "<Paris>", "a photo <studio>", "a <stadium>", "a flower <garden>"]
  terrain: ["a <beach>", "the <moon>", "a <mountain top>", "a <rooftop>", "a city <street>", "a <stage>",
    "a tropical <island>"]
  creature: ["cat", "dog", "woman", "man", "horse", "child", "bear", "parrot", "girl", "rabbit"]
orders:
  add: ["add [N {new}]", "add [N {new}] [P {place}]", "put [N {new}] [P {place}]", "place [N {new}] [P {place}]",
    "insert [N {new}] [P {place}]", "let there be [N {new}]", "let there be [N {new}] [P {place}]",
    "there should be [N {new}] [P {place}]", "it should be [N {new}] [P {place}]",
    "what if there was [N {new}] [P {place}]", "what if there were [N {new}]?", "could there be [N {new}] [P {place}]?",
    "can we have [N {new}] [P {place}]", "i want [N {new}] [P {place}]", "I'd like to see [N {new}] [P {place}]",
    "[N {new}] is missing", "[P {place}], add [N {new}]", "[P {place}] there needs to be [N {new}]",
    "[N {new}] should be added [P {place}]", "include [N {new}] in {frame}", "have [N {new}] [P {place}]",
    "draw [N {new}] [P {place}]", "show [N {new}] [P {place}]", "make [N {new}] appear [P {place}]",
    "how about [N {new}] [P {place}]?", "{frame} needs [N {new}]", "it would be nice to have [N {new}] [P {place}]",
    "+ [N {new}]", "ad [N {new}] [P {place}]", "throw in [N {new}]", "add [N {new}] to {frame}",
    "it should have [N {new}]", "I wish there was [N {new}] [P {place}]", "let [N {new}] be [P {place}]",
    "photoshop [N {new}] [P {place}]", "why not stick [N {new}] [P {place}]", "can you add [N {new}]?",
    "introduce [N {new}] positioned [P {place}], with a matching shadow",
    "add exactly [N {new}] [P {place}] at a realistic scale", "generate [N {new}] in the empty space [P {place}]",
    "hang [N a <painting>] [P on the wall]", "add [N a <bird>] flying [P {place}]",
    "have [N a <dog>] sitting [P {place}]", "let [N a <child>] stand [P {place}]", "park [N a <van>] [P {place}]",
    "paint [N {new}] [P {place}]", "give [T {wearer}] [N {garment}]", "give [T {wearer}] [N {feature}]",
    "let [T {wearer}] wear [N {garment}]", "make [T {wearer}] wear [N {garment}]",
    "have [T {wearer}] be wearing [N {garment}]", "[T {wearer}] should be wearing [N {garment}]",
    "put [N {garment}] on [T {wearer}]", "let [T {wearer}] have [N {feature}]", "let [T {wearer}] hold [N {held}]",
    "make [T {wearer}] hold [N {held}]", "dress [T {wearer}] in [N {garment}]",
    "have [T {wearer}] be holding [N {held}]", "what if [T {wearer}] had [N {garment}]?",
    "could [T {wearer}] be carrying [N {held}]?", "[T {wearer}] needs [N {garment}]",
    "add [N {feature}] to [T {wearer}]", "let [T {holder}] have [N {new}] on it", "fill [T {holder}] with [N {new}]",
    "[T {holder}] should have [N {new}]", "decorate [T {holder}] with [N {new}]", "let [T {holder}] contain [N {new}]",
    "add [N a <light>] [P {place}]",
    "add [N {luminaire}] [P {place}]", "install [N {luminaire}] [P {place}]",
    "hang [N {luminaire}] [P above {landmark}]", "{interior} needs [N {luminaire}]",
    "mount [N {luminaire}] [P on the wall]", "put [N a {paintwork} <cushion>] [P {place}]",
    "fit [N {luminaire}] [P {place}]", "there is one [N {single}], I want two",
    "there are two [N {countables}], make it three", "I see three [N {countables}] but there should be four",
    "squeeze in [N one more <{one_of}>] [P {place}]", "we could do with [N another <{one_of}>] [P {place}]",
    "pop [N {new}] [P {place}] so it looks less empty", "any chance of [N {new}] [P {place}]?",
    "I'd love [N a second <{one_of}>] just like the first", "stage {interior} with [N {new}]"]
  add count=many: ['add some "[N <balloons>]"', "scatter [N <petals>] [P {place}]",
    'put a few "[N <candles>]" [P {place}]']
  add count=2: ["there is one [N {single}], I want three", "there are two [N {countables}] and I need four in total",
    "go from 3 [N {countables}] to 5"]
  add count=3: ["there is only one [N {single}], make it four",
    "increase the number of [N {countables}] from two to five", "we have 3 [N {countables}], I want 6 altogether"]
  add count=4: ["there's a single [N {single}] but there should be five", "bring the two [N {countables}] up to six"]
  add count=5: ["one [N {single}] now, I want six in all"]
  remove: ["remove [T {thing}]", "erase [T {thing}]", "delete [T {thing}]", "get rid of [T {thing}]",
    "remove [T {thing}] [P {source}]", "take away [T {thing}]", "take [T {thing}] out",
    "take [T {thing}] [P off the table]", "get [T {thing}] out of {frame}", "[T {thing}] should not be there",
    "I don't want [T {thing}]", "i dont want to see [T {thing}] anymore", "[T {one}] has to go",
    "[T {plural}] have to go", "show {frame} without [T {thing}]", "let [T {thing}] be removed",
    "let [T {thing}] disappear", "make [T {thing}] disappear", "make [T {thing}] vanish", "let [T {thing}] be gone",
    "let there be no [T {noun}]", "let there be no [T {noun}] [P {place}]", "there should be no [T {noun}] [P {place}]",
    "no more [T {noun}]", "no [T {noun}]", "what if [T {one}] wasn't there?", "what if there was no [T {noun}]",
    "could [T {thing}] be removed?", "can you take out [T {thing}]?", "[T {thing}] should be removed",
    "[T {thing}] must be erased [P {source}]", "have [T {thing}] be gone", "lose [T {thing}]", "drop [T {thing}]",
    "eliminate [T {thing}]", "edit out [T {thing}]", "cut [T {thing}] out of {frame}", "wipe [T {thing}] [P {source}]",
    "hide [T {thing}]", "clear [T {plural}] [P {source}]", "remvoe [T {thing}]", "remove [T {thing}] from {frame}",
    "paint out [T {thing}]", "ditch [T {thing}]", "remove only [T {thing}]",
    "erase [T {thing}] and fill the gap naturally", "delete just [T {thing}], including its shadow",
    "inpaint the area so that [T {one}] is no longer visible", "completely remove [T {thing}], leaving no trace",
    "without [T {thing}]", "it should not have [T {thing}]", "{frame} would look better without [T {thing}]",
    "we don't need [T {thing}]", "[T {one}] doesn't belong here", "I wish [T {plural}] weren't in {frame}",
    "make it so [T {one}] isn't there", "do away with [T {thing}]", "[P {source}], remove [T {thing}]",
    "take off [T his <glasses>]", "let the man not wear [T a <hat>]", "the woman shouldn't be holding [T the <bag>]",
    "remove [T the <text>]", "remove [T the <light>]", "erase [T the <watermark>]",
    "remove [T the <writing>] [P from the sign]", "don't keep [T {thing}]", "make [T {thing}] go away",
    "take down [T {fitting}]", "get rid of [T {fitting}] [P {place}]", "I don't want [T the warm <blanket>]",
    "[T {one}] ruins the shot, so clone it out", "scrub [T {thing}] from {frame} for the listing",
    "I could do without [T {thing}]", "mind airbrushing [T {thing}] away?"]
  remove count=many: ["there shouldn't be [T any <cars>] [P {place}]", "remove [T the <fork> and the knife]",
    "no [T <people>] in {frame}", "[T the <{many_of}>] can go, all of them", "take out [T every last <{one_of}>]"]
  remove scope=background: ["remove [T the <background>]", "cut away [T the <backdrop>]"]
  replace: ["replace [T {thing}] with [N {other}]", "swap [T {thing}] for [N {other}]",
    "change [T {thing}] to [N {other}]", "turn [T {thing}] into [N {other}]", "change [T {thing}] into [N {other}]",
    "change [T {thing}] for [N {other}]", "replace [T {thing}] by [N {other}]", "make [T {one}] [N {other}]",
    "make [T {thing}] into [N {other}]", "let [T {one}] be [N {other}]", "let [T {thing}] be replaced with [N {other}]",
    "let [T {one}] become [N {other}]", "[T {one}] should be [N {other}]", "what if [T {one}] was [N {other}]?",
    "what if [T {plural}] were [N {other}]", "could [T {one}] be [N {other}]?", "could it be [N {other}]?",
    "make it [N {other}]", "it should be [N {other}] instead", "what if it was [N {other}]",
    "have [T {one}] be [N {other}]", "[N {other}] instead of [T {thing}]", "instead of [T {thing}], put [N {other}]",
    "let there be [N {other}] instead of [T {thing}]", "it should be [N {other}] instead of [T {thing}]",
    "put [N {other}] in place of [T {thing}]", "put [N {other}] where [T {one}] is",
    "substitute [N {other}] for [T {thing}]", "substitute [T {thing}] with [N {other}]",
    "switch [T {thing}] to [N {other}]", "[T {thing}] -> [N {other}]", "swap out [T {thing}] with [N {other}]",
    "exchange [T {thing}] for [N {other}]", "transform [T {thing}] into [N {other}]",
    "convert [T {thing}] to [N {other}]", "trade [T {thing}] for [N {other}]",
    "I want [N {other}] rather than [T {thing}]", "I'd prefer [N {other}] to [T {thing}]",
    "not [T {one}] but [N {other}]", "[N {other}] should replace [T {thing}]", "repalce [T {thing}] w/ [N {other}]",
    "[T {one}] is replaced by [N {other}]", "[T {one}] becomes [N {other}]",
    "can we have [N {other}] instead of [T {thing}]?", "swap only [T {thing}] for [N {other}]",
    "replace only [T {thing}] with [N {other}] of the same size", "use [N {other}] in place of [T {thing}]",
    "in the exact position of [T {thing}], render [N {other}] instead",
    "replace [T {thing}] with [N {other}], matching the perspective",
    "remove [T {thing}] and put [N {other}] in its place", "let [N {other}] take the place of [T {thing}]",
    "imagine [T {one}] as [N {other}]", "have the man hold [N {held}] instead of [T the <racket>]",
    "let her wear [N {garment}] instead of [T the <cap>]", "replace [T {one}] [P {place}] with [N {other}]",
    "[T {one}] needs to be changed to [N {other}]", "make [T {one}] look like [N {other}]",
    "change [T {backdrop}] to [N {vista}]", "replace [T {backdrop}] with [N {vista}]",
    "let [T {backdrop}] be [N {vista}]", "[T {backdrop}] should be [N {vista}]", "make [T {backdrop}] [N {vista}]",
    "what if [T {backdrop}] was [N {vista}]?",
    "replace [T {fitting}] with [N {luminaire}]", "swap [T {fitting}] for [N {luminaire}]",
    "[N {luminaire}] instead of [T {fitting}]", "turn [T {fitting}] into [N {other}]",
    "could [T {fitting}] be [N {luminaire}]?", "change [T the dark <rug>] to [N a bright <carpet>]",
    "sub in [N {other}] for [T {thing}]", "[T {one}] could give way to [N {other}]",
    "I'd rather see [N {other}] where [T {one}] stands now", "upgrade [T {thing}] to [N {other}]",
    "the client wants [N {other}] there, not [T {thing}]", "out with [T {thing}], in with [N {other}]"]
  replace scope=background: ["put them in front of [N {vista}] instead", "use [N {vista}] as [T the <background>]",
    "set the scene in [N {vista}]", "new [T <background>]: [N {vista}]",
    "put {sitter} in [N {venue}]", "place {sitter} on [N {terrain}]", "move {sitter} to [N {venue}]",
    "transport {sitter} to [N {terrain}]", "show {sitter} in [N {venue}] instead",
    "what if we saw {sitter} on [N {terrain}]?", "make it look like this was taken in [N {venue}]",
    "I want {sitter} in [N {venue}]", "teleport {sitter} to [N {venue}]", "change the location to [N {venue}]",
    "take {sitter} out of [T the <room>] and into [N {venue}]", "set {sitter} against [N {vista}]",
    "relocate the whole shoot to [N {terrain}]", "let the setting be [N {venue}]",
    "have {sitter} appear in [N {venue}] rather than [T the <street>]"]
  recolour: ["make [T {thing}] [N {colour}]", "paint [T {thing}] [N {colour}]", "turn [T {thing}] [N {colour}]",
    "colour [T {thing}] [N {colour}]", "color [T {thing}] in [N {colour}]",
    "change the color of [T {thing}] to [N {colour}]", "change the colour of [T {thing}] into [N {colour}]",
    "change [T {thing}] to [N {colour}]", "change [T {thing}] from {hue} to [N {colour}]",
    "change [T the <car>]'s color to [N {colour}]", "change [T {one}] color to [N {colour}]",
    "let [T {thing}] be [N {colour}]", "let [T {thing}] be painted [N {colour}]", "have [T {thing}] be [N {colour}]",
    "[T {thing}] should be [N {colour}]", "[T {thing}] should be [N {colour}] instead of {hue}",
    "[T {one}] must be [N {colour}], not {hue}", "what if [T {one}] was [N {colour}]?",
    "what if [T {plural}] were [N {pattern}]", "could [T {thing}] be [N {colour}]?", "can [T {thing}] be [N {pattern}]",
    "I want [T {thing}] in [N {colour}]", "i'd like [T {thing}] to be [N {colour}]", "[T {thing}] -> [N {colour}]",
    "[T {thing}] in [N {colour}]", "recolor [T {thing}] [N {colour}]", "recolour only [T {thing}] to [N {colour}]",
    "repaint only [T {thing}] [N {colour}]", "dye [T her <hair>] [N {colour}]", "give [T {thing}] a [N {hue}] colour",
    "give [T {thing}] a [N {material}] finish", "let [T {thing}] have a [N {hue}] color",
    "let the color of [T {thing}] be [N {colour}]", "the colour of [T {thing}] should be [N {colour}]",
    "set the color of [T {thing}] to [N {colour}]", "make [T {thing}] [N {pattern}]",
    "let [T {thing}] be [N {pattern}]", "[T {thing}] should be made of [N {material}]",
    "make [T {thing}] out of [N {material}]", "change the material of [T {thing}] to [N {material}]",
    "change only the material of [T {thing}] from plastic to [N {material}]",
    "let [T {thing}] be made of [N {material}]", "what if [T {one}] was made from [N {material}]?",
    "turn [T {thing}] into [N {material}]", "render [T {thing}] in [N {material}]",
    "apply a [N {material}] texture to [T {thing}]", "change the texture of [T {thing}] to [N {material}]",
    "reupholster [T the <sofa>] in [N green velvet]", "use [N {material}] for [T {thing}]",
    "retexture [T {thing}] as [N {material}]", "change the pattern on [T {thing}] to [N stripes]",
    "make [T the <cow>] [N black and white]", "mak [T {thing}] [N {colour}]", "tint [T {thing}] [N {colour}]",
    "how would [T {thing}] look in [N {colour}]?", "[N {colour}] would suit [T {thing}] better",
    "try [N {colour}] on [T {thing}]", "replace the color of [T {thing}] with [N {colour}]",
    "swap the {hue} of [T {thing}] for [N {colour}]", "[T {plural}] need to be [N {colour}]",
    "modify [T {thing}] so that its surface is [N {colour}]", "shift the hue of just [T {thing}] to [N {colour}]",
    "let [T {one}] turn [N {colour}]", "it should be a [N {hue}] [T {noun}]", "make the cat's [T <eyes>] [N {colour}]",
    "add [N {hue}] paint to [T {thing}]", "make [T {backdrop}] [N {colour}]",
    "change the color of [T {backdrop}] to [N {colour}]", "let [T {backdrop}] be [N {colour}]",
    "make [T {fitting}] [N {paintwork}]", "paint [T {fitting}] [N {colour}]",
    "change the colour of [T {fitting}] to [N {paintwork}]", "[T {fitting}] should be made of [N {material}]",
    "repaint [T {thing}] in [N {paintwork}]", "I want [T {thing}] [N {paintwork}]",
    "give [T {fitting}] a [N {paintwork}] finish", "turn [T the <traffic light>] [N green]",
    "change [T {one}] from {paintwork} to [N {paintwork}]", "give [T {thing}] a coat of [N {colour}]",
    "let's go [N {colour}] on [T {thing}]", "respray [T {thing}] [N {colour}] to match the brand",
    "do [T {thing}] in [N {material}] for a change", "I'm picturing [T {thing}] in [N {colour}]",
    "refinish [T {thing}] in [N {material}]"]
  alter: ["make [T {being}] [N {verb}]", "let [T {being}] [N {verb}]", "have [T {being}] [N {verb}]",
    "[T {being}] should [N {verb}]", "get [T {being}] to [N {verb}]", "let [T {being}] be [N {doing}]",
    "have [T {being}] be [N {doing}]", "[T {being}] should be [N {doing}]", "what if [T {being}] was [N {doing}]?",
    "could [T {being}] be [N {doing}]?", "can [T {being}] [N {verb}]?", "I want [T {being}] to [N {verb}]",
    "show [T {being}] [N {doing}]", "make it so [T {being}] is [N {doing}]", "change [T {being}] to be [N {doing}]",
    "change the pose of [T {being}] to [N {doing}]", "[T {being}] should be [N {doing}] instead of standing",
    "I'd like to see [T {being}] [N {doing}]", "[T {being}] -> [N {doing}]",
    "adjust only the posture of [T {being}] so that they are [N {doing}]", "[T {being}] needs to [N {verb}]",
    "what if [T {being}] could [N {verb}]", "make [T {being}] [N {mood}]", "make [T {being}] look [N {mood}]",
    "let [T {being}] be [N {mood}]", "[T {being}] should look [N {mood}]",
    "change the expression of [T {being}] to [N {mood}]", "give [T {being}] [N a big smile]",
    "put [N a frown] on [T the man's <face>]", "make [T {thing}] [N {state}]", "let [T {thing}] be [N {state}]",
    "[T {thing}] should be [N {state}]", "what if [T {one}] was [N {state}]?", "could [T {thing}] be [N {state}]",
    "have [T {thing}] be [N {state}]", "i want [T {thing}] [N {state}]", "make only [T {thing}] [N {state}]",
    "[N open] [T {opener}]", "[N close] [T {opener}]", "[N shut] [T {opener}]", "let [T {opener}] be [N open]",
    "[N close] [T his <mouth>]", "[N raise] [T her left <arm>]", "[N enlarge] [T {thing}]", "[N shrink] [T {thing}]",
    "[N increase the size] of [T {thing}]", "[N reduce the size] of [T {thing}] by half",
    "scale [T {thing}] [N up by 50%]", "resize [T {thing}] to be [N {state}]", "[T {one}] is [N too small]",
    "rotate [T {thing}] [N by 90 degrees]", "move [T {thing}] [N {goal}]", "shift [T {thing}] [N {goal}]",
    "push [T {thing}] [N {goal}]", "[T {thing}] should be moved [N {goal}]", "relocate only [T {thing}] [N {goal}]",
    "bring [T {thing}] [N closer to the camera]", "turn [T {thing}] [N around]", "flip [T {one}] [N upside down]",
    "[N turn on] [T the <TV>]", "switch [T the <monitor>] [N off]", "[N light] [T the <candle>]",
    "[N peel] [T the <banana>]", "[N empty] [T the <glass>]", "cut [T the <cake>] [N in half]",
    "let [T the <bird>] [N spread its wings]", "make [T the <plane>] [N take off]", "[N fold] [T the <blanket>]",
    "let [T the <tree>] [N bloom]", "make [T the <ice cream>] [N melt]", "[N knock over] [T {one}]",
    "make [T {backdrop}] [N cloudy]"]
  write: ['change the text on [T {sign}] to "[Q {text}]"', 'make [T {sign}] say "[Q {text}]"',
    "make [T {sign}] say [Q {text}]", "write [Q {text}] on [T {sign}]", 'write "[Q {text}]" [P {place}]',
    "let [T {sign}] read '[Q {text}]'", '[T {sign}] should say "[Q {text}]"', 'change "{text}" to "[Q {text}]"',
    'replace the word "{text}" with "[Q {text}]"', 'add the text "[Q {text}]" [P {place}]',
    "put the words “[Q {text}]” on [T {sign}]", "what if [T {sign}] said [Q {text}]?",
    'have [T {sign}] say "[Q {text}]" instead of "{text}"', "print '[Q {text}]' across [T {sign}]",
    'add a caption that reads "[Q {text}]"', 'let there be "[Q {text}]" written on [T {sign}]',
    "the text should be [Q {text}]", "text: [Q {text}]", "on [T {sign}], replace '{text}' by '[Q {text}]'",
    'edit only the lettering of [T {sign}] so it reads "[Q {text}]" in the same font', 'could it say "[Q {text}]"?',
    'label [T {sign}] "[Q {text}]"', "spell out [Q {text}] [P {place}]", 'I want "[Q {text}]" on [T {sign}]',
    'swap the title for "[Q {text}]"', "let the writing on [T {sign}] be [Q {text}]"]
  restyle scope=whole: ["make {picture} [N {style}]", "turn {picture} into [N {style}]",
    "make {picture} look like [N {style}]", "redraw {picture} as [N {style}]", "convert {picture} to [N {genre}] style",
    "apply a [N {genre}] filter", "give {picture} a [N {genre}] look", "[N {genre}]", "as [N {style}]",
    "render {picture} in the style of [N {style}]", "what if it was [N {style}]?", "make it [N {season}]",
    "let it be [N {season}]", "it should be [N {season}]", "turn it into [N {season}]",
    "change the season to [N winter]", "change the time of day to [N sunset]", "what if it was [N {season}]?",
    "change from day to [N night]", "make the weather [N {weather}]", "could it be [N {weather}]?", "let it [N snow]",
    "make it [N rain]", "it should be a [N {weather}] day", "show the same scene at [N night]",
    "restyle the room as [N {genre}]", "have it be [N {weather}]"]
  describe scope=whole: ["a photo of {subject} {doing}", "{subject} {doing} {locale}", "{subject}, {doing}",
    "{subject} {locale}", "{item} {locale}", "a picture of {item}", "an image of {subject} next to {item}",
    "{subject} with {item}", "a photo of {item} {locale}", "a photograph of {subject} {doing} {locale}",
    "a {hue} car parked {locale}", "a {doing} dog", "a photo of a {doing} cat", "a very {mood} man {locale}",
    "portrait of {subject}, {mood}", "{subject} wearing a {hue} hat", "{subject} holding a {hue} umbrella {locale}",
    "{item} and {item}", "{item} made of {material}", "a {hue} kitchen with {material} worktops",
    "a {genre} bedroom with a {hue} rug", "a living room with {item}", "two cats asleep {locale}",
    "{subject} who is {doing}", "a {weather} street with {item}", "a plate of pasta beside {item}",
    "{item}, {locale}, high quality photo", "a {hue} bird perched on {item}", "an empty table {locale}",
    "{subject} riding a bike {locale}", "a group of people {doing} {locale}", "{subject} and {subject} {locale}",
    "a {pattern} armchair near a window", "a mountain lake in {season}", "photo of {subject} with closed eyes",
    "a {hue} house with a {hue} door", "a candid shot of {subject} {doing}", "{locale}, {subject} {doing}",
    "a tall {material} tower {locale}", "{subject} looking at {item}",
    "A photo of a sleeping {creature}", "a {creature} that is {doing}", "the same {creature}, {doing}",
    "the same {creature} {locale}", "A photo of a {creature} {doing}", "this {creature}, {doing} {locale}",
    "a {mood} {creature}", "an image of a {doing} {creature}", "a picture of the same {creature} looking {mood}",
    "the {creature} {doing}", "a {creature} with its mouth open", "A photo of a bird spreading its wings",
    "a {creature} in a {doing} pose", "a {creature} which is {doing} {locale}",
    "a photo of a {creature} wearing a {hue} scarf", "same {creature}, now {doing}", "A photo of an open box",
    "a photo of a {hue} {creature}", "a {creature} playing with a ball", "A photo of a person giving a thumbs up",
    "two dogs that are {doing}", "a {doing} {creature} {locale}", "a {creature} seen from behind, {doing}",
    "A photo of a tree in bloom", "a {creature} drinking water {locale}"]
  keep scope=whole: ["keep {rest}", "keep {rest} the same", "leave {rest} unchanged", "preserving {rest}",
    without changing anything else, don't change anything else, "{rest} stays as it is", "{rest} must remain identical",
    "while keeping {rest} intact", "leaving {rest} untouched", nothing else should change, no other changes,
    "do not alter {rest}", keep the lighting, preserve the composition and camera angle, "let {rest} be as it is",
    change nothing else, maintain the original style and colours, "without affecting {rest}", same framing,
    do not add or remove anything else, dont touch the rest, "I'm happy with {rest}", the layout has to stay put,
    no need to mess with the colours]
  keep scope=background: ["keep [T the <background>]", "[T the <background>] stays as it is", "same [T <background>]",
    "without altering [T the <background>]", "don't change [T the <background>]",
    "preserving [T the original <backdrop>]", "leave [T the <background>] alone", "don't blur [T the <background>]"]
  keep: ["keep [T {thing}]", "don't touch [T {thing}]", "don't remove [T {thing}]", "leaving [T {one}] where it is",
    "keep [T {thing}] unchanged", "[T {thing}] should stay the same", "without moving [T {thing}]",
    "preserve [T {thing}] exactly", "leave [T {thing}] alone", "let [T {thing}] stay", "do not recolour [T {thing}]",
    "make sure [T {one}] is not changed", "retaining the shape and position of [T {thing}]",
    "keep [T her <face>] as is", "[T {plural}] must not be modified", "no changes to [T {thing}]",
    "never replace [T {thing}]", "keep the colour of [T {thing}]", "not [T {thing}]",
    "while [T {one}] remains in place", "hands off [T {thing}]", "[T {one}] is fine as it is",
    "whatever you do, don't lose [T {thing}]"]
  brighten scope=whole: ["make {picture} brighter", it's too dark, "brighten {picture}", "make {picture} less dark",
    add more light, increase the brightness, "lighten {picture} up", raise the exposure,
    "{picture} should be {bit} brighter", let there be more daylight, turn up the lights, "{picture} is underexposed",
    not so gloomy, "could the room be better lit?",
    "{increase} the {brightness}", "{increase} the {brightness} of {picture} a little", "more {brightness}",
    "the {brightness} is {too} low", "make {picture} more {bright_adj}", "{picture} should be less {dark_adj}",
    "{picture} looks {too} {dark_adj}", "{picture} is not {bright_adj} enough", "I don't want {picture} so {dark_adj}",
    "turn the {brightness} up", "{brightness} +20", "I'd like {picture} to feel {bright_adj} rather than {dark_adj}",
    "{decrease} the {darkness}", "{increase} the exposure by {stops}", "relight {interior} with {strong_light}",
    "relight {interior} so that it is {bit} {brighter}, {realism}",
    "show {interior} as if it were lit by {strong_light}, {realism}", "could {lighting} be {brighter}?",
    "change {lighting} from {dark_adj} to {bright_adj}", "let more light into {interior}",
    "transform {interior} into a {bright_adj} space with {strong_light}", "lift the midtones",
    "I can barely see anything in this gloom", "turn on all the lights to make {interior} {brighter}",
    "it came out really dim, can you rescue it?", "open {picture} up by a stop or so",
    this could use a good deal more light, the shot is drowning in darkness, "I metered too low, so push it up a bit",
    lighten things so the print isn't muddy, brightness way up, everyone is lost in the murk,
    "would you mind taking it a shade lighter?", "drag {picture} out of the shadows",
    expose it as if the shutter had stayed open longer, it's darker than I'd like, "flood {interior} with daylight",
    "{interior} feels like a cave", slide the dimmer all the way up, "I wish {interior} got more natural light",
    light the place up so buyers can see every corner, have the lamps put out a lot more light,
    "{interior} is starved of light", let the daylight pour in, "chase the gloom out of {interior}",
    "we're after a light, airy feel in here", the lamps are too feeble for a room this size, bring the house lights up]
  brighten: ["brighten [T {thing}]", "make [T {thing}] {bit} lighter", "[T {one}] is too dark",
    "make [T {backdrop}] brighter"]
  darken scope=whole: ["make {picture} darker", "darken {picture}", it's too bright, dim the lights,
    reduce the brightness, "{bit} less light", lower the exposure, "make {picture} less bright",
    "let {picture} be {bit} dimmer", "{picture} is overexposed", turn the lighting down, "what if the room was darker?",
    not so bright,
    "{decrease} the {brightness}", "{decrease} the {brightness} of {picture} a little", "less {brightness}",
    "the {brightness} is {too} high", "make {picture} less {bright_adj}", "{picture} should be more {dark_adj}",
    "{picture} looks {too} {bright_adj}", "{picture} is not {dark_adj} enough",
    "I don't want {picture} so {bright_adj}", "turn the {brightness} down", "{brightness} -20",
    "I'd like {picture} to feel {dark_adj} rather than {bright_adj}", "{increase} the {darkness}",
    "{decrease} the exposure by {stops}", "relight {interior} with {weak_light}",
    "relight {interior} so that it is {bit} {darker}, {realism}",
    "show {interior} as if it were lit by {weak_light}, {realism}", "could {lighting} be {darker}?",
    "change {lighting} from {bright_adj} to {dark_adj}", "let less light into {interior}",
    "transform {interior} into a {dark_adj} space with {weak_light}", "pull down the midtones",
    "the highlights are blown out and glaring", "switch off all the lights to make {interior} {darker}",
    "it came out really bright, can you rescue it?", "stop {picture} down a little",
    this could use a good deal less light, the shot is drowning in light, "I metered too high, so pull it back a bit",
    darken things so the print isn't glaring, brightness way down, it's so bright it hurts my eyes,
    "would you mind taking it a shade darker?", "sink {picture} into shadow",
    expose it as if the shutter had closed sooner, it's lighter than I'd like, "plunge {interior} into half-darkness",
    "{interior} is lit up like a stadium", slide the dimmer most of the way down,
    "I wish {interior} got less natural light", lower the lights so we can watch a film,
    have the lamps put out a lot less light, "{interior} is blindingly overlit", shut most of the daylight out,
    "let the gloom settle over {interior}", "we're after a dim, brooding feel in here",
    the lamps are too powerful for a room this size, bring the house lights down]
  darken: ["make [T {thing}] darker", "darken [T {backdrop}]", "[T {one}] is too bright", "darken only [T {thing}]"]
  warm scope=whole: ["make {picture} warmer", "warm up {picture}", cosier golden light, the light is too cold,
    make the lighting less blue, shift the white balance toward amber, "give {picture} a warm glow", not so cool,
    "the tones should be {bit} warmer", remove the blue cast, let the lighting be warm, add some warmth,
    "{increase} the {warmth}", "{increase} the {warmth} of {picture} a little", "more {warmth}",
    "the {warmth} is {too} low", "make {picture} more {warm_adj}", "{picture} should be less {cool_adj}",
    "{picture} looks {too} {cool_adj}", "{picture} is not {warm_adj} enough", "I don't want {picture} so {cool_adj}",
    "turn the {warmth} up", "{warmth} +20", "I'd like {picture} to feel {warm_adj} rather than {cool_adj}",
    "{decrease} the {coolness}", "relight {picture} with {warm_light}",
    "relight {interior} as if it were lit by {warm_light}, {realism}",
    "set the colour temperature to {low_kelvin} lighting", "change the lighting from {high_kelvin} to {low_kelvin}",
    "shift the white balance towards {warm_hue}", "get rid of the {cool_hue} cast",
    "give {picture} a subtle {warm_hue} tint", "make the color temperature {warmer}",
    "bathe {interior} in {warm_light} for a {warm_adj} atmosphere, {realism}",
    "replace the {cool_adj} lighting with the glow of {warm_light}",
    "{lighting} should be {bit} {warmer}, like {warm_light}", "take the chill off {picture}",
    everyone's skin has gone blue in this light, nudge the temp slider toward yellow,
    the white balance came out on the cold side, lean the whole grade into honey tones, WB warmer,
    it has a wintry blue tinge that I can't stand, "could you thaw the colours out a little?",
    "wash {picture} in gold so it feels nostalgic", it's bluer than I remember it, counter the blue from the open shade,
    a touch of warmth wouldn't hurt, "{interior} feels as cold as an operating theatre",
    let the lamps glow amber rather than white, I wish the light in here were more like candlelight,
    go for warm white so guests feel at home, "the LEDs give off such a sterile, bluish light",
    "wrap {interior} in a fireside glow", "we're after a snug, golden mood in here", gel the lights orange,
    let the daylight take on a late-afternoon gold, warm the lighting up to flatter the oak,
    "the light in {interior} belongs in a fridge", tune the bulbs to the yellow end]
  warm: ["warm up [T {thing}]", "give [T {backdrop}] warmer tones"]
  cool scope=whole: ["make {picture} cooler", cool down the colours, not so warm, the light is too yellow,
    remove the orange cast, use a colder white balance, "give {picture} a bluish tone", reduce the warmth,
    let the lighting be cool white, "{picture} should be less warm", "{bit} colder light", it looks too warm,
    "{decrease} the {warmth}", "{decrease} the {warmth} of {picture} a little", "less {warmth}",
    "the {warmth} is {too} high", "make {picture} less {warm_adj}", "{picture} should be more {cool_adj}",
    "{picture} looks {too} {warm_adj}", "{picture} is not {cool_adj} enough", "I don't want {picture} so {warm_adj}",
    "turn the {warmth} down", "{warmth} -20", "I'd like {picture} to feel {cool_adj} rather than {warm_adj}",
    "{increase} the {coolness}", "relight {picture} with {cool_light}",
    "relight {interior} as if it were lit by {cool_light}, {realism}",
    "set the colour temperature to {high_kelvin} lighting", "change the lighting from {low_kelvin} to {high_kelvin}",
    "shift the white balance towards {cool_hue}", "get rid of the {warm_hue} cast",
    "give {picture} a subtle {cool_hue} tint", "make the color temperature {cooler}",
    "bathe {interior} in {cool_light} for a {cool_adj} atmosphere, {realism}",
    "replace the {warm_adj} lighting with the glow of {cool_light}",
    "{lighting} should be {bit} {cooler}, like {cool_light}", "put a chill on {picture}",
    everyone's skin has gone orange in this light, nudge the temp slider toward blue,
    the white balance came out on the warm side, lean the whole grade into steely tones, WB cooler,
    it has a nicotine yellow tinge that I can't stand, "could you ice the colours down a little?",
    "wash {picture} in blue so it feels distant", it's yellower than I remember it,
    counter the orange from the tungsten, a touch less warmth wouldn't hurt,
    "{interior} looks like it was dipped in honey", let the lamps shine blue-white rather than amber,
    I wish the light in here were more like cold north light, go for cool white so people stay alert,
    "the bulbs give off such a stuffy, yellowish light", "wrap {interior} in a glacial hue",
    "we're after a fresh, Nordic blue mood in here", gel the lights blue,
    let the daylight take on an early-morning blue, cool the lighting off to flatter the steel,
    "the light in {interior} is as orange as a campfire", tune the bulbs to the blue end]
  cool: ["cool down [T {backdrop}]", "make the tones of [T {thing}] cooler"]
  saturate scope=whole: ["make {picture} more colourful", increase the saturation, it is washed out,
    make the colors pop, more vivid colours, the colours are too dull, "saturate {picture}", boost the vibrance,
    "make {picture} less muted", "let the colors be {bit} richer", add more color, colours shouldn't be so faded,
    "{increase} the {saturation}", "{increase} the {saturation} of {picture} a little", "more {saturation}",
    "the {saturation} is {too} low", "make {picture} more {vivid_adj}", "{picture} should be less {muted_adj}",
    "{picture} looks {too} {muted_adj}", "{picture} is not {vivid_adj} enough", "I don't want {picture} so {muted_adj}",
    "turn the {saturation} up", "{saturation} +20", "I'd like {picture} to feel {vivid_adj} rather than {muted_adj}",
    "the colours are {too} {muted_adj}", "make the colors more {vivid_adj}", "give {interior} a {vivid_adj} palette",
    "intensify the colours", "the hues should be stronger", "deepen all the colors {bit} more",
    "go from {muted_adj} to {vivid_adj} colours", "put some life into the colours",
    "grade {picture} so that every colour looks richer and bolder", "the colors don't pop enough",
    make the colours sing, juice up the colour so it stands out in the feed, the palette looks anaemic,
    it was far more colourful in real life, go full technicolor, sat up a notch, don't be shy with the colour,
    the colours look like they've been through the wash, I wish the hues had more zing, really let the colors rip,
    "could the palette be a bit louder?", revive these tired colours, lay the colour on thicker, richer hues all round]
  saturate: ["make [T {thing}] more vibrant", "saturate [T {backdrop}]"]
  desaturate scope=whole: ["desaturate {picture}", "the colours are too strong", "reduce the saturation",
    "make {picture} less colorful", "mute the colours", "tone down the colors", "it is oversaturated",
    "the colours should be less vivid", "not so saturated", "make the colors duller",
    "give {picture} paler, faded colours",
    "{decrease} the {saturation}", "{decrease} the {saturation} of {picture} a little", "less {saturation}",
    "the {saturation} is {too} high", "make {picture} less {vivid_adj}", "{picture} should be more {muted_adj}",
    "{picture} looks {too} {vivid_adj}", "{picture} is not {muted_adj} enough", "I don't want {picture} so {vivid_adj}",
    "turn the {saturation} down", "{saturation} -20", "I'd like {picture} to feel {muted_adj} rather than {vivid_adj}",
    "the colours are {too} {vivid_adj}", "make the colors less {vivid_adj}", "give {interior} a {muted_adj} palette",
    "soften the colours", "the hues should be weaker", "fade all the colors {bit} more",
    "go from {vivid_adj} to {muted_adj} colours", "take the edge off the colours",
    "grade {picture} so that every colour looks paler and quieter", "the colors pop too much", make the colours whisper,
    rein in the colour so it doesn't distract from the text, the palette looks radioactive,
    it was far less colourful in real life, calm those colours down, sat down a notch, go easy on the colour,
    the colours are screaming at me, I wish the hues were more understated, let some of the color bleed away,
    "could the palette be a bit quieter?", tame these lurid colours, it looks like an explosion in a sweet shop]
  monochrome scope=whole: ["make {picture} black and white", "remove the colour", "convert {picture} to grayscale",
    "b&w", "let {picture} be monochrome", "what if it was a black and white photo?",
    "turn this colour photo into black and white", "no colour at all", "I want {picture} in shades of grey",
    "take all the color out of {picture}",
    "convert {picture} from colour to black and white", "greyscale instead of colour",
    "I want {picture} without colour", "as if shot on black and white film", "make a mono version of {picture}",
    "{picture} should not be in color", "strip every colour from this snapshot", "could this color shot be monochrome?",
    go greyscale for the newspaper, lose the colour altogether, I think this would be stronger in black and white,
    "nothing but blacks, whites and greys", do a B/W conversion, take the saturation right down to zero,
    "colour only distracts here, so go mono", drain every last drop of colour,
    give it the Tri-X black-and-white treatment, "any chance of a colourless copy?",
    it has to be grayscale because the printer has no colour ink, mono edit, let's see it with the colour switched off,
    trade the colours for grey tones]
  desaturate: ["desaturate [T {thing}]", "drain the colour from [T {backdrop}]"]
  colourise scope=whole: [colorize this old black and white photo, "colourise {picture}",
    add colour to this black and white picture, make it a color photo, "turn this b&w image into colour",
    restore the colours of this old print, I don't want it in black and white, "show {picture} in full colour",
    convert from grayscale to color, "what would this look like in colour?", "it should be in color, not monochrome",
    bring this sepia photo to natural colour,
    "convert {picture} from black and white to colour", "colour instead of greyscale", "I want {picture} with colour",
    "as if shot on colour film", "make a full-color version of {picture}", "{picture} should not be in b&w",
    "give lifelike colours to this grey snapshot", "could this monochrome shot be in color?",
    breathe colour into grandma's old portrait, lose the black and white altogether, hand-tint this archive print,
    "I think this b&w would be stronger in colour", show me the colours the camera couldn't record back then,
    do a colorization, guess the real colours of this greyscale scan,
    "any chance of a coloured copy of this mono print?", colour it in so grandpa can see it as it was,
    bring this black-and-white snap into the age of colour, undo the black and white filter,
    trade the grey tones for true colours, "it's a shame it only exists in b&w",
    paint realistic colours over this monochrome negative scan]
  colourise: ["colorize only [T {thing}]"]
  raise_contrast scope=whole: [increase the contrast, more contrast, "{picture} looks too flat",
    "boost the contrast of {picture}", "make {picture} less flat", add some contrast,
    deepen the blacks and lift the whites, the contrast is too low, "let the contrast be {bit} higher",
    "make {picture} high contrast", not enough contrast,
    "{increase} the {contrast}", "{increase} the {contrast} of {picture} a little", "more {contrast}",
    "the {contrast} is {too} low", "make {picture} more {punchy_adj}", "{picture} should be less {flat_adj}",
    "{picture} looks {too} {flat_adj}", "{picture} is not {punchy_adj} enough", "I don't want {picture} so {flat_adj}",
    "turn the {contrast} up", "{contrast} +20", "I'd like {picture} to feel {punchy_adj} rather than {flat_adj}",
    "make the shadows darker and the highlights brighter", "crush the blacks", "steepen the tone curve",
    "stretch the tonal range", "give {picture} a {punchy_adj} look", "{picture} needs more punch",
    "go from {flat_adj} to {punchy_adj} tones", "strengthen the {contrast}", "{picture} lacks contrast",
    "relight {interior} with hard light for strong contrast between the lit and shaded areas",
    pull the lights and darks further apart, it's all one mushy mid-grey, put a strong S-curve on it,
    I want inky blacks against clean whites, give the tones some bite, there's no true black or white anywhere,
    print it on a harder grade, contrast up a notch, don't be shy with the contrast, the tones all run together,
    harden the tones so it reads from a distance, "could light and shade stand out more from each other?",
    spread the histogram out to both ends, I wish it had more snap between dark and light]
  raise_contrast: ["raise the contrast on [T {thing}]", "give [T {backdrop}] more contrast"]
  lower_contrast scope=whole: [reduce the contrast, less contrast, the contrast is too harsh, "make {picture} flatter",
    "soften the contrast of {picture}", too much contrast, turn the contrast down, "{picture} should be less contrasty",
    "give {picture} a low contrast look", even out the highlights and shadows, decrease contrast,
    "{decrease} the {contrast}", "{decrease} the {contrast} of {picture} a little", "less {contrast}",
    "the {contrast} is {too} high", "make {picture} less {punchy_adj}", "{picture} should be more {flat_adj}",
    "{picture} looks {too} {punchy_adj}", "{picture} is not {flat_adj} enough",
    "I don't want {picture} so {punchy_adj}", "turn the {contrast} down", "{contrast} -20",
    "I'd like {picture} to feel {flat_adj} rather than {punchy_adj}",
    "make the shadows lighter and the highlights dimmer", "lift the blacks", "flatten the tone curve",
    "compress the tonal range", "give {picture} a {flat_adj} look", "{picture} needs less punch",
    "go from {punchy_adj} to {flat_adj} tones", "weaken the {contrast}", "{picture} has an excess of contrast",
    "relight {interior} with diffuse light for gentle contrast between the lit and shaded areas",
    bring the lights and darks closer together, it's all soot and chalk with nothing in between, relax the S-curve,
    I want milky blacks with gentle whites, take the bite out of the tones, the jump from shadow to highlight is brutal,
    print it on a softer grade, contrast down a notch, go easy on the contrast, the tones are too crunchy,
    mellow the contrast so it flatters her, "could light and shade stand out less from each other?",
    squeeze the histogram in from both ends, I wish it were as flat as log footage]
  lower_contrast: ["lower the contrast of [T {thing}]", "[T {backdrop}] has too much contrast"]
  sharpen scope=whole: ["sharpen {picture}", remove the blur, it's too blurry, "make {picture} {bit} crisper",
    "make {picture} less fuzzy", "deblur {picture}", increase the sharpness, "{picture} is out of focus",
    bring out the fine detail, "could it be sharper?", unblur it, not so soft,
    "{increase} the {sharpness}", "{decrease} the {fuzziness}", "make {picture} more {crisp_adj}",
    "{picture} should be less {fuzzy_adj}", "{picture} looks {too} {fuzzy_adj}", "{picture} is not {crisp_adj} enough",
    "take out the {fuzziness}", "crisp up the edges and fine details", get it tack sharp,
    "my hand shook, can you fix that?", run an unsharp mask over it, the details have turned to mush,
    snap everything into focus, it's annoyingly smeary, tighten up the edges for print, I missed focus on this one,
    "can you undo the camera shake?", I want to see every hair and thread, give it a bit of output sharpening,
    the outlines should be razor-edged, clear up the fuzz so the text is legible, it's softer than it ought to be]
  sharpen: ["sharpen [T {thing}]", "bring [T {thing}] into focus", "make [T {backdrop}] less blurry"]
  blur scope=whole: ["blur {picture}", "make {picture} blurry", add a gaussian blur, it's too sharp,
    "make {picture} less sharp", soften the focus, reduce the sharpness, "let {picture} be out of focus",
    "{bit} more blur", "defocus {picture}",
    "{decrease} the {sharpness}", "{increase} the {fuzziness}", "make {picture} less {crisp_adj}",
    "{picture} should be more {fuzzy_adj}", "{picture} looks {too} {crisp_adj}", "{picture} is not {fuzzy_adj} enough",
    "put in some {fuzziness}", "smooth away the edges and fine details", throw the whole thing out of focus,
    make it look like it's behind frosted glass, run a soft-focus filter over it, melt the details away,
    let everything dissolve into bokeh, show it the way I see it without my glasses,
    smudge it all so I can use it as a wallpaper, I don't want any detail to be recognisable,
    smear vaseline on the lens, it's so crisp it looks clinical, the outlines should run into each other,
    fuzz it up so the text is illegible, give it a dreamy defocus, it's sharper than it ought to be]
  blur: ["blur [T {backdrop}]", "blur out [T {thing}]", "[T {backdrop}] should be out of focus",
    "add bokeh to [T {backdrop}]", "make [T {thing}] blurry", "blur [T his <face>]"]
  mirror scope=whole: ["flip {picture} horizontally", "mirror {picture}", flip left-right,
    "make a mirror image of {picture}", horizontal flip, swap left and right, "{picture} should be mirrored",
    "reverse {picture} from left to right", "let {picture} be flipped sideways",
    "reflect {picture} about the vertical axis", show it as seen in a mirror, "could it be mirrored?",
    "flip {picture} so the left becomes the right", "do a horizontal reflection", "flip h",
    "invert {picture} left to right", "{picture} needs to be flipped horizontally",
    "what is on the right should end up on the left", "flop {picture}", "I want a laterally inverted copy",
    "my selfie came out backwards, flip it back", have the left and right sides trade places,
    flip it like a page in a book, give me the looking-glass version, reverse it side to side for the iron-on transfer,
    mirror L/R, the whole shot should read right to left, the slide was scanned with left and right reversed,
    "unmirror {picture}", turn it over sideways so it faces into the layout, flip along the width,
    I need the mirror-reversed one, "would you mind flopping the whole frame?", east should be west in this shot]
  upend scope=whole: ["flip {picture} vertically", "turn {picture} upside down", vertical flip, flip it top to bottom,
    "{picture} should be upside down", swap top and bottom, "mirror {picture} vertically",
    "let {picture} be upside-down", "what if {frame} was upside down?", "stand {picture} on its head",
    "reflect {picture} about the horizontal axis", upside down,
    "flip {picture} so the top becomes the bottom", "do a vertical reflection", "flip v",
    "invert {picture} top to bottom", "{picture} needs to be flipped vertically",
    "what is at the bottom should end up at the top", "put {picture} the wrong way up",
    "I want a vertically inverted copy", "my scan came out upside down, flip it back",
    have the top and bottom edges trade places, turn it topsy-turvy, give me the head-over-heels version,
    reverse it top to bottom for the projector, mirror up/down, the whole shot should hang upside down,
    flip it so the sky is at the bottom, "upend {picture}", turn it over so the floor is where the ceiling is,
    flip along the height, I need the bottom-up one, "would you mind putting the whole frame on its head?",
    up should be down in this shot]
  zoom_in scope=whole: [zoom in, "zoom in on [T {thing}]", crop tighter, make it a close-up,
    "give me a close-up of [T {thing}]", "crop {picture} to [T {thing}]", "get {bit} closer", it's too far away,
    move the camera closer, less zoomed out, "let [T {one}] fill the frame", zoom into the centre 2x,
    the shot is too wide, crop the edges off,
    "{increase} the zoom", "frame {picture} {bit} tighter", "use a longer focal length", "the framing is {too} loose",
    "the camera is not close enough", "show less of the scene around the subject", "step forward for a closer view",
    "as if shot with a telephoto lens", "punch in on [T {thing}]", "push in until [T {one}] takes up most of the shot",
    "close in on [T {thing}]", "I want a better look at [T {thing}] from up close",
    "tighten the frame around [T {thing}]", "home in on [T {thing}]", "crop away everything around [T {thing}]",
    "get right up to [T {thing}] so I can see the detail", "could we go in tight on [T {thing}]?",
    "detail shot of [T {thing}]", "dolly in toward [T {thing}]", "take me nearer to [T {thing}]",
    there's too much dead space around the subject, I stood too far back]
  zoom_out scope=whole: [zoom out, "zoom out {bit} more", "extend {picture} beyond its borders", "outpaint {picture}",
    wider view, show more of the surroundings, it's too close, pull the camera back, expand the canvas on all sides,
    "uncrop {picture}", less zoomed in, the crop is too tight, let it be seen from further away,
    "what if it was a wide shot?",
    "{decrease} the zoom", "frame {picture} {bit} wider", "use a shorter focal length", "the framing is {too} tight",
    "the camera is not far away enough", "show more of the scene around the subject", "step back for a broader view",
    "as if shot with a wide-angle lens", back off a bit, pull out until the whole room fits in,
    give the subject some breathing room, I want to see what lies outside the frame, loosen the crop,
    open the framing up on every side, fill in more scenery around the edges,
    take a few steps back so I can see the context, "could we go wider?", establishing shot from further off, dolly out,
    too much got cut off at the edges, there's too little space around the subject, I stood too near]
