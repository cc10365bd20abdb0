extends: all_prompt4
data: {prompt: 3}
