"""Qwen3-VL and SigLIP2 with random weights, at any size, built without a network."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import torch
import transformers as hf
from tokenizers import Tokenizer, decoders, models, pre_tokenizers, trainers

from sa_iqa.data_modules.demo import demo_query, demo_stem
from sa_iqa.settings.schema import RATING_WORDS, SA_BENCH_DIMENSIONS
from sa_iqa.tasks.scale.ratio import LEVEL_WORDS

TINY_TEXT = {
    "hidden_size": 32,
    "intermediate_size": 64,
    "num_hidden_layers": 2,
    "num_attention_heads": 2,
    "num_key_value_heads": 1,
    "head_dim": 16,
    "initializer_range": 0.1,
}
QWEN_TOKENS = ["<|im_start|>", "<|im_end|>", "<|vision_start|>", "<|vision_end|>", "<|image_pad|>", "<|video_pad|>"]
# Each size's vision config, text config and rotary sections.
SIZES: dict[str, tuple[dict[str, Any], dict[str, Any], list[int]]] = {
    "tiny": (
        {"hidden_size": 24, "intermediate_size": 48, "depth": 3, "num_heads": 2, "deepstack_visual_indexes": [0, 1]},
        TINY_TEXT,
        [4, 2, 2],
    ),
    "full": (  # Qwen3-VL-8B
        {"hidden_size": 1152, "intermediate_size": 4304, "depth": 27, "deepstack_visual_indexes": [8, 16, 24]},
        {"hidden_size": 4096, "intermediate_size": 12288, "num_hidden_layers": 36, "vocab_size": 151936}
        | {"num_attention_heads": 32, "num_key_value_heads": 8, "head_dim": 128},
        [24, 20, 20],
    ),
}


def chat_template(start: str, role_end: str, image: str, end: str, prompt: str) -> str:
    return (
        "{% for m in messages %}" + start + "{{ m.role }}" + role_end + "{% for c in m.content %}"
        "{% if c.type == 'image' %}" + image + "{% else %}{{ c.text }}{% endif %}{% endfor %}" + end + "{% endfor %}"
        "{% if add_generation_prompt %}" + start + prompt + "{% endif %}"
    )


def qwen_template(image: str = "<|vision_start|><|image_pad|><|vision_end|>", after_prompt: str = "") -> str:
    return chat_template("<|im_start|>", "{{ '\\n' }}", image, "<|im_end|>", "assistant{{ '\\n' }}" + after_prompt)


def small_tokenizer(special: Sequence[str], **named: Any) -> Any:
    """Each word of the demo's questions is one token, so they are about as long as for a real tokenizer."""
    tokenizer = Tokenizer(models.BPE())
    tokenizer.pre_tokenizer = pre_tokenizers.ByteLevel(add_prefix_space=False)
    tokenizer.decoder = decoders.ByteLevel()
    corpus = [
        f"{space}{word}"
        for word in (*RATING_WORDS, *LEVEL_WORDS, "Yes", "No", "user", "assistant")
        for space in ("", " ")
    ]
    corpus += [demo_query(name, 4) + " " + demo_stem(name) for name in SA_BENCH_DIMENSIONS]
    alphabet = pre_tokenizers.ByteLevel.alphabet()
    tokenizer.train_from_iterator(corpus, trainers.BpeTrainer(initial_alphabet=alphabet, show_progress=False))
    tokenizer.add_special_tokens(list(special))
    return hf.PreTrainedTokenizerFast(tokenizer_object=tokenizer, pad_token=special[0], **named)


def qwen3_vl(size: str = "tiny") -> tuple[Any, Any]:
    """Return the config and the processor."""
    (vision, text, sections), tokenizer = SIZES[size], small_tokenizer(QWEN_TOKENS)
    images = hf.Qwen2VLImageProcessor(patch_size=16)
    processor = hf.Qwen3VLProcessor(images, tokenizer, hf.Qwen3VLVideoProcessor(), chat_template=qwen_template())
    rope = {"rope_type": "default", "rope_theta": 100.0, "mrope_section": sections, "mrope_interleaved": True}
    config = hf.Qwen3VLConfig(
        vision_config=vision | {"out_hidden_size": text["hidden_size"]},
        text_config={"vocab_size": len(tokenizer), "rope_parameters": rope} | text,
        **qwen_token_ids(tokenizer),
    )
    return config, processor


def qwen_token_ids(tokenizer: Any) -> dict[str, int]:
    names = ("vision_start_token_id", "vision_end_token_id", "image_token_id", "video_token_id")
    return dict(zip(names, tokenizer.convert_tokens_to_ids(QWEN_TOKENS[2:]), strict=True))


def save_siglip(size: str, folder: Path) -> Path:
    """Any size but tiny has the vision tower of siglip2_base. The text tower, which only prompts need, is tiny."""
    tiny = {"hidden_size": 32, "intermediate_size": 64, "num_hidden_layers": 2, "num_attention_heads": 2}
    config = hf.SiglipConfig(vision_config=tiny if size == "tiny" else {}, text_config=tiny)
    for part in (hf.SiglipModel(config), hf.SiglipImageProcessor()):
        part.save_pretrained(folder)
    return folder


def save_random(config: Any, processor: Any, folder: Path, seed: int = 0) -> Path:
    with torch.random.fork_rng(devices=[]):
        torch.manual_seed(seed)
        hf.AutoModelForImageTextToText.from_config(config).save_pretrained(folder)
    processor.save_pretrained(folder)
    return folder
