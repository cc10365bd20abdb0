# AGIQA-3K (Li et al., IEEE TCSVT 2023). Set data.root to a folder with train.csv, test.csv and images/.
extends: ratings
data:
  credit: AGIQA-3K, with the ratings collected by Li, Zhang, Wu, Sun, Min, Liu, Zhai and Lin (IEEE TCSVT, 2023). MIT licence.
  license: mit
  table: train.csv
  test_table: test.csv
  images: images
  image_column: name
  prompt_column: prompt
  group_column: prompt
  by:
    generator: {column: name, pattern: '^([^_]+)_'}
dimensions:
  quality:
    column: mos_quality
    deviation_column: std_quality
    range: [0, 5]
    raters: 21
  alignment:
    column: mos_align
    deviation_column: std_align
    range: [0, 5]
    raters: 21
    question: 'Does this image show "{prompt}"? Answer yes or no.'
    words: ["No", "Yes"]
    max_epochs: 2
lora: {rank: 8, alpha: 16}
training: {learning_rate: 1e-3, batch_size: 16}
evaluation: {probe_images: 32}
trainer: {precision: auto}
