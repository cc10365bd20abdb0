"""What transformers' own processor and forward pass give, with none of our shortcuts."""

import torch
from PIL import Image

from sa_iqa.settings.schema import RATING_WORDS


def plain_score(model, processor, images, text, stem, size=96, system=None):
    """The expected level, read where the whole answer has its rating word."""
    options = {}
    if model.config.model_type == "idefics3":
        images = [image.resize((size, size), Image.Resampling.LANCZOS) for image in images]
        side = model.config.vision_config.patch_size * model.config.scale_factor
        options = {"do_resize": False, "do_image_splitting": False, "max_image_size": {"longest_edge": size}}
        processor.image_seq_len = (size // side) ** 2
    elif size and model.config.model_type != "llava":
        fewest = min(processor.image_processor.size["shortest_edge"], size**2 // 4)
        options = {"size": {"shortest_edge": fewest, "longest_edge": size**2}}
    messages = [{"role": "system", "content": [{"type": "text", "text": system}]}] * bool(system)
    messages += [{"role": "user", "content": [*[{"type": "image"}] * len(images), {"type": "text", "text": text}]}]
    chat = processor.apply_chat_template(messages, add_generation_prompt=True, enable_thinking=False)
    if model.config.model_type == "ovis2_5":  # ms-swift's ovis2_5 template.
        chat = f"<|im_start|>system\n{system}<|im_end|>\n" * bool(system) + "<|im_start|>user\n"
        chat += f"{processor.image_token}\n" * len(images) + f"{text}<|im_end|>\n<|im_start|>assistant\n"
    chat += " " if chat.endswith(":") else ""
    answers = [
        processor(text=[f"{chat}{stem}{word}."], images=[images], return_tensors="pt", **options)
        for word in RATING_WORDS
    ]
    ids = torch.cat([answer["input_ids"] for answer in answers])
    (position,) = (ids[0] != ids[1]).nonzero()[:, 0]
    with torch.no_grad():
        logits = model(**answers[0]).logits[0, position - 1, ids[:, position]]
    return logits.softmax(-1) @ torch.arange(1.0, 6)
