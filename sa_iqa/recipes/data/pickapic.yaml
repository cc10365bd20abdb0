prompt_column: caption
preferences:
  pair: [jpg_0, jpg_1]
  winner: []
  higher_wins: [label_0]
  labelled: has_label
