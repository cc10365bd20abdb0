extends: paper_prompt4
data: {prompt: 3}
