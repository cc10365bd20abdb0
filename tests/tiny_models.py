"""Tiny random-weight models of the real architectures, with processors, built without a network."""

import torch
import transformers as hf
from tokenizers import Tokenizer, decoders, models, pre_tokenizers, trainers

from sa_iqa.data_modules.demo import demo_query, demo_stem
from sa_iqa.scale.ratio import LEVEL_WORDS
from sa_iqa.settings.schema import RATING_WORDS, SA_BENCH_DIMENSIONS

TEXT = {
    "hidden_size": 32,
    "intermediate_size": 64,
    "num_hidden_layers": 2,
    "num_attention_heads": 2,
    "num_key_value_heads": 1,
    "head_dim": 16,
    "initializer_range": 0.1,
}


def _template(start, role_end, image, end):
    return (
        "{% for m in messages %}" + start + "{{ m.role }}" + role_end + "{% for c in m.content %}"
        "{% if c.type == 'image' %}" + image + "{% else %}{{ c.text }}{% endif %}{% endfor %}" + end + "{% endfor %}"
    )


def _tokenizer(special):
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
    tokenizer.add_special_tokens(special)
    return hf.PreTrainedTokenizerFast(tokenizer_object=tokenizer, pad_token=special[0])


def _smolvlm():
    tokenizer = _tokenizer(
        ["<|im_start|>", "<fake_token_around_image>", "<global-img>", "<image>", "<end_of_utterance>"]
    )
    template = _template("<|im_start|>", "{{ ':' if m.role == 'user' else ': ' }}", "<image>", "<end_of_utterance>")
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
        text_config=TEXT | {"model_type": "llama", "vocab_size": len(tokenizer)},
        scale_factor=2,
        image_token_id=processor.image_token_id,
        pad_token_id=tokenizer.pad_token_id,
    )
    return config, processor


def qwen3_vl_processor():
    special = ["<|im_start|>", "<|im_end|>", "<|vision_start|>", "<|vision_end|>", "<|image_pad|>", "<|video_pad|>"]
    template = _template("<|im_start|>", "{{ '\\n' }}", "<|vision_start|><|image_pad|><|vision_end|>", "<|im_end|>")
    images = hf.Qwen2VLImageProcessor(patch_size=16)
    return hf.Qwen3VLProcessor(images, _tokenizer(special), hf.Qwen3VLVideoProcessor(), chat_template=template)


def _qwen3_vl():
    processor = qwen3_vl_processor()
    rope = {"rope_type": "default", "rope_theta": 100.0, "mrope_section": [4, 2, 2], "mrope_interleaved": True}
    config = hf.Qwen3VLConfig(
        vision_config={
            "hidden_size": 24,
            "intermediate_size": 48,
            "depth": 3,
            "num_heads": 2,
            "out_hidden_size": TEXT["hidden_size"],
            "num_position_embeddings": 16,
            "deepstack_visual_indexes": [0, 1],
        },
        text_config=TEXT | {"vocab_size": len(processor.tokenizer), "rope_parameters": rope},
        image_token_id=processor.image_token_id,
        video_token_id=processor.video_token_id,
        vision_start_token_id=processor.vision_start_token_id,
        vision_end_token_id=processor.vision_end_token_id,
    )
    return config, processor


BUILDERS = {"smolvlm": _smolvlm, "qwen3_vl": _qwen3_vl}


def save_tiny_model(family, folder, seed=0):
    config, processor = BUILDERS[family]()
    with torch.random.fork_rng(devices=[]):
        torch.manual_seed(seed)
        hf.AutoModelForImageTextToText.from_config(config).save_pretrained(folder)
    processor.save_pretrained(folder)
    return folder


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
