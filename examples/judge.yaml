kind: judge
model: HuggingFaceTB/SmolVLM-256M-Instruct
dimensions:
  tidy: {question: "Is this room tidy?", words: [No, Yes]}
