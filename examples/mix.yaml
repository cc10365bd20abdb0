kind: mix
parts:
  tidy: {reward: tidy.yaml, weight: 3}
  bright:
    reward: {kind: function, function: "my_rewards:brightness", range: [0, 255]}
    at_least: 0.2
