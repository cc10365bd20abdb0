# The settings of an sa-iqa run. To repeat it, pass this file as recipe=.
name: agiqa3k
task: rating
seed: 0
logger: csv
model: null
predictions: null
outputs: {}
data:
  kind: ratings
  root: /data/agiqa
  limit: null
  val_fraction: 0.15
  test_fraction: 0.2
  skip_bad_rows: false
  synthetic: false
  hub_id: gaoyuan-ai/SA-BENCH
  prompt: 4
  demo_rooms: 160
  cases: 140
  crops: true
  fields: {}
  scenes: 1500
  sizes: null
  table: /data/agiqa/train.csv
  val_table: null
  test_table: /data/agiqa/test.csv
  columns: []
  images: /data/agiqa/images
  test_images: null
  image_column: name
  image_suffix: ''
  id_column: null
  prompt_column: prompt
  group_column: prompt
  split_column: null
  split_lists: {}
  rater_column: null
  by:
    generator:
      column: name
      pattern: ^([^_]+)_
  hold_out: {}
  preferences:
    pair:
    - image_a
    - image_b
    images: []
    winner:
    - winner
    higher_wins: []
    lower_wins: []
    labelled: null
dimensions:
  quality:
    column: mos_quality
    range:
    - 0.0
    - 5.0
    higher_is_better: true
    deviation_column: std_quality
    deviation_range: []
    vote_columns: []
    raters: 21
    question: null
    stem: null
    words:
    - bad
    - poor
    - fair
    - good
    - excellent
    mismatches: 0.0
    max_epochs: null
  alignment:
    column: mos_align
    range:
    - 0.0
    - 5.0
    higher_is_better: true
    deviation_column: std_align
    deviation_range: []
    vote_columns: []
    raters: 21
    question: Does this image show "{prompt}"? Answer yes or no.
    stem: null
    words:
    - 'No'
    - 'Yes'
    mismatches: 0.1
    max_epochs: 1
backbone:
  name: HuggingFaceTB/SmolVLM-256M-Instruct
  revision: null
  image_size: 512
  dtype: auto
  four_bit: false
  system: null
segmenter:
  name: facebook/sam2.1-hiera-tiny
  config: null
detector:
  name: facebook/detr-resnet-50
  open_name: google/owlv2-base-patch16-ensemble
lora:
  enabled: true
  rank: 16
  alpha: 32
  dropout: 0.0
  shared_prefix: false
  vision: false
readout:
  enabled: true
  layers: null
  max_rows: 6000
training:
  batch_size: 8
  learning_rate: 0.0005
  warm_up: 0.05
  whole_model: false
  patience: 2
  labels: soft
  loss: levels
  fidelity: 1.0
  negatives:
  - blank
  - noise
  negatives_each: 12
  activation_checkpointing: false
evaluation:
  split: test
  probe_images: 16
cache:
  enabled: true
  dir: null
publish:
  repo: null
  public: false
  during: false
  replace: false
trainer:
  max_epochs: 2
  accelerator: auto
  devices: 1
  gradient_clip_val: 1.0
  log_every_n_steps: 5
  precision: auto
