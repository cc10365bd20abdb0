name: HuggingFaceTB/SmolVLM-500M-Instruct
