# The settings of an sa-iqa run. To repeat it, pass this file as recipe=.
name: all_prompt4-demo
task: rating
seed: 3
logger: csv
model: null
predictions: null
outputs: {}
data:
  kind: demo
  root: null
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
  table: null
  val_table: null
  test_table: null
  columns: []
  images: null
  test_images: null
  image_column: image
  image_suffix: ''
  id_column: null
  prompt_column: null
  group_column: null
  split_column: null
  split_lists: {}
  rater_column: null
  by: {}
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
  distortion:
    column: null
    range: []
    higher_is_better: true
    deviation_column: null
    deviation_range: []
    vote_columns: []
    raters: null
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
  harmony:
    column: null
    range: []
    higher_is_better: true
    deviation_column: null
    deviation_range: []
    vote_columns: []
    raters: null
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
  layout:
    column: null
    range: []
    higher_is_better: true
    deviation_column: null
    deviation_range: []
    vote_columns: []
    raters: null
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
  lighting:
    column: null
    range: []
    higher_is_better: true
    deviation_column: null
    deviation_range: []
    vote_columns: []
    raters: null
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
backbone:
  name: HuggingFaceTB/SmolVLM-256M-Instruct
  revision: null
  image_size: 256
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
  negatives: []
  negatives_each: 12
  activation_checkpointing: false
evaluation:
  split: test
  probe_images: 4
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
