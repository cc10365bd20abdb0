kind: words
dimensions:
  tidy: {high: a photo of a tidy room, low: a photo of a cluttered room}
