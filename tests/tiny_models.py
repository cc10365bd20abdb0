"""Tiny random-weight models of the real architectures, with processors, built without a network."""

import pytest
import torch
import transformers as hf
from tokenizers.processors import TemplateProcessing

from benchmarks.offline import (
    QWEN_TOKENS,
    TINY_TEXT,
    chat_template,
    qwen3_vl,
    qwen_template,
    qwen_token_ids,
    save_random,
    small_tokenizer,
)

TOWER = {"hidden_size": 24, "intermediate_size": 48, "num_hidden_layers": 3, "num_attention_heads": 2}


def require_ovis():
    if not hasattr(hf, "Ovis2_5Config"):
        pytest.skip("Ovis2.5 needs transformers 5.25")


def _smolvlm():
    tokenizer = small_tokenizer(
        ["<|im_start|>", "<fake_token_around_image>", "<global-img>", "<image>", "<end_of_utterance>"]
    )
    template = chat_template(
        "<|im_start|>", "{{ ':' if m.role == 'user' else ': ' }}", "<image>", "<end_of_utterance>", "assistant:"
    )
    processor = hf.Idefics3Processor(hf.Idefics3ImageProcessor(), tokenizer, image_seq_len=4, chat_template=template)
    config = hf.Idefics3Config(
        vision_config={
            "hidden_size": 24,
            "intermediate_size": 48,
            "num_hidden_layers": 3,
            "num_attention_heads": 2,
            "image_size": 64,
            "patch_size": 16,
        },
        text_config=TINY_TEXT | {"model_type": "llama", "vocab_size": len(tokenizer)},
        scale_factor=2,
        image_token_id=processor.image_token_id,
        pad_token_id=tokenizer.pad_token_id,
    )
    return config, processor


def _qwen2_5_vl():
    tokenizer = small_tokenizer(QWEN_TOKENS)
    images, videos = hf.Qwen2VLImageProcessor(), hf.Qwen2VLVideoProcessor()
    vision = {"hidden_size": 24, "intermediate_size": 48, "depth": 3, "num_heads": 2, "out_hidden_size": 32}
    rope = {"rope_type": "default", "rope_theta": 100.0, "mrope_section": [4, 2, 2]}
    config = hf.Qwen2_5_VLConfig(
        vision_config=vision | {"window_size": 56, "fullatt_block_indexes": [2]},
        text_config=TINY_TEXT | {"vocab_size": len(tokenizer), "rope_parameters": rope},
        **qwen_token_ids(tokenizer),
    )
    return config, hf.Qwen2_5_VLProcessor(images, tokenizer, videos, chat_template=qwen_template())


def _ovis2_5():
    require_ovis()
    names = [f"{kind}{part}_token" for kind in ("image", "video") for part in ("", "_start", "_end")]
    tokens = {name: f"<{name}>" for name in names}
    tokenizer = small_tokenizer([*QWEN_TOKENS[:2], *tokens.values()], extra_special_tokens=tokens)
    template = qwen_template(
        "<image_token>{{ '\\n' }}", "{% if enable_thinking is false %}<think></think>{{ '\\n' }}{% endif %}"
    )
    config = hf.Ovis2_5Config(
        vision_config=TOWER | {"image_size": 64, "vocab_size": 36, "initializer_range": 0.1},
        text_config=TINY_TEXT | {"model_type": "qwen3", "vocab_size": len(tokenizer)},
        **{f"{name}_id": tokenizer.convert_tokens_to_ids(token) for name, token in tokens.items()},
    )
    images, videos = hf.Ovis2_5ImageProcessor(), hf.Ovis2_5VideoProcessor()
    return config, hf.Ovis2_5Processor(images, tokenizer, videos, chat_template=template)


def _llava():
    """It stands for the models of no known family."""
    tokenizer = small_tokenizer([*QWEN_TOKENS[:2], "<image>"])
    images = hf.CLIPImageProcessor(size={"shortest_edge": 32}, crop_size=32)
    processor = hf.LlavaProcessor(
        images, tokenizer, 16, "default", qwen_template("<image>"), num_additional_image_tokens=1
    )
    config = hf.LlavaConfig(
        vision_config=TOWER | {"model_type": "clip_vision_model", "image_size": 32, "patch_size": 16},
        text_config=TINY_TEXT | {"model_type": "llama", "vocab_size": len(tokenizer)},
        image_token_index=processor.image_token_id,
    )
    return config, processor


FAMILIES = {"smolvlm": _smolvlm, "qwen3_vl": qwen3_vl, "qwen2_5_vl": _qwen2_5_vl, "ovis2_5": _ovis2_5}
BUILDERS = FAMILIES | {"llava": _llava}


DUAL_ENCODERS = ("siglip", "siglip2", "clip")


def _save_dual_encoder(kind, folder, seed):
    """Its text tower takes 16 tokens, and its vision tower 48 pixels."""
    tokenizer = small_tokenizer(["<pad>", "<bos>", "<eos>"], eos_token="<eos>", model_input_names=["input_ids"])
    ends = [(token, tokenizer.convert_tokens_to_ids(token)) for token in ("<bos>", "<eos>")]
    layout = "<bos> $A <eos>" if kind == "clip" else "$A <eos>"
    tokenizer.backend_tokenizer.post_processor = TemplateProcessing(layout, special_tokens=ends)
    text = TOWER | {"vocab_size": len(tokenizer), "max_position_embeddings": 16, "pad_token_id": tokenizer.pad_token_id}
    text |= {"bos_token_id": ends[0][1], "eos_token_id": ends[1][1]}
    size, images, more = {
        "siglip": ({"image_size": 48}, hf.SiglipImageProcessor(size={"height": 48, "width": 48}), {}),
        "siglip2": ({"num_patches": 9}, hf.Siglip2ImageProcessor(max_num_patches=9), {}),
        "clip": ({"image_size": 48}, hf.CLIPImageProcessor(size=48, crop_size=48), {"projection_dim": 20}),
    }[kind]
    config = hf.AutoConfig.for_model(kind, text_config=text, vision_config=TOWER | size | {"patch_size": 16}, **more)
    with torch.random.fork_rng(devices=[]):
        torch.manual_seed(seed)
        model = hf.AutoModel.from_config(config)
        for name, weight in model.named_parameters():
            if name.endswith("bias"):  # They start at zero, which would hide a misplaced one.
                torch.nn.init.normal_(weight, std=0.05)
    for part in (model, tokenizer, images):
        part.save_pretrained(folder)
    return folder


def save_tiny_model(family, folder, seed=0):
    if family in DUAL_ENCODERS:
        return _save_dual_encoder(family, folder, seed)
    return save_random(*BUILDERS[family](), folder, seed)


def save_tiny_sam2(folder):
    widths = [8, 16, 32, 64]
    tower = hf.Sam2HieraDetConfig(
        hidden_size=8,
        image_size=[128, 128],
        blocks_per_stage=[1, 1, 1, 1],
        embed_dim_per_stage=widths,
        num_attention_heads_per_stage=[1, 1, 1, 1],
        window_size_per_stage=[8, 4, 4, 2],
        global_attention_blocks=[],
    )
    config = hf.Sam2Config(
        vision_config=hf.Sam2VisionConfig(
            backbone_config=tower,
            backbone_channel_list=widths[::-1],
            backbone_feature_sizes=[[32, 32], [16, 16], [8, 8]],
            fpn_hidden_size=32,
        ),
        prompt_encoder_config={"hidden_size": 32, "image_size": 128},
        mask_decoder_config={"hidden_size": 32, "mlp_dim": 32, "num_attention_heads": 2, "iou_head_hidden_dim": 32},
        initializer_range=0.3,
    )
    with torch.random.fork_rng(devices=[]):
        torch.manual_seed(0)
        hf.Sam2Model(config).save_pretrained(folder)
    hf.Sam2ImageProcessor().save_pretrained(folder)
    return folder


def save_tiny_detr(folder):
    backbone = hf.ResNetConfig(embedding_size=8, hidden_sizes=[8, 8], depths=[1, 1], out_features=["stage2"])
    sizes = {
        f"{part}_{name}": 1 for part in ("encoder", "decoder") for name in ("layers", "attention_heads", "ffn_dim")
    }
    config = hf.DetrConfig(backbone_config=backbone, d_model=16, num_queries=3, id2label={0: "cup"}, **sizes)
    hf.DetrForObjectDetection(config).save_pretrained(folder)
    hf.DetrImageProcessor(size={"shortest_edge": 32, "longest_edge": 64}).save_pretrained(folder)
    return folder


def save_tiny_owlv2(folder):
    """It is sure of one small object in each of its four patches."""
    letters = [f"{letter}{end}" for letter in "abcdefghijklmnopqrstuvwxyz" for end in ("", "</w>")]
    vocabulary = {token: index for index, token in enumerate([*letters, "<|startoftext|>", "<|endoftext|>"])}
    sizes = {"hidden_size": 16, "intermediate_size": 16, "num_hidden_layers": 1, "num_attention_heads": 2}
    text = sizes | {"vocab_size": 54, "bos_token_id": 52, "eos_token_id": 53}
    config = hf.Owlv2Config(
        text_config=text, vision_config=sizes | {"image_size": 32, "patch_size": 16}, projection_dim=16
    )
    model = hf.Owlv2ForObjectDetection(config)
    for layer in (model.box_head.dense2, model.class_head.logit_scale, model.class_head.logit_shift):
        torch.nn.init.zeros_(layer.weight)
        torch.nn.init.zeros_(layer.bias)
    model.class_head.logit_shift.bias.data.fill_(5)
    model.save_pretrained(folder)
    images = hf.Owlv2ImageProcessor(size={"height": 32, "width": 32})
    hf.Owlv2Processor(images, hf.CLIPTokenizer(vocabulary, [])).save_pretrained(folder)
    return folder
