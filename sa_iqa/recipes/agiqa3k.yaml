# AGIQA-3K (Li et al., IEEE TCSVT 2023). Set data.root to a folder with train.csv, test.csv and images/.
extends: ratings
data:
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
    mismatches: 0.1
    max_epochs: 1  # On validation, a second epoch helps quality alone.
training:
  negatives: [blank, noise]
evaluation: {probe_images: 16}
trainer: {max_epochs: 2, precision: auto}
