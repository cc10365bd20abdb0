# The training file marks the preferred image with 1; the test file ranks from 0 for the best.
prompt_column: prompt
preferences:
  images: [file_path, image_path]
  winner: []
  higher_wins: [human_preference]
  lower_wins: [rank]
