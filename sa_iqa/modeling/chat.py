"""A question in the backbone's own chat template, as token ids."""

from collections.abc import Sequence
from typing import Any

from tokenizers import Tokenizer

from sa_iqa.errors import InputError
from sa_iqa.modeling.manifest import UNNAMED, Question

MAX_QUESTION_TOKENS = 2048
_QUESTION, _ANSWER = "QUESTION-GOES-HERE", "ANSWER-GOES-HERE"


class Chat:
    """Splits a conversation in two: up to the last image token, and from there to the end of the answer stem."""

    def __init__(self, processor: Any, image_text: str, image_token_id: int) -> None:
        messages = [
            {"role": "user", "content": [{"type": "image"}, {"type": "image"}, {"type": "text", "text": _QUESTION}]},
            {"role": "assistant", "content": [{"type": "text", "text": _ANSWER}]},
        ]
        before, _, rest = processor.apply_chat_template(messages, tokenize=False).partition(_QUESTION)
        between = rest.partition(_ANSWER)[0]
        tokenizer = processor.tokenizer
        start = tokenizer.encode(before.replace(processor.image_token, image_text), add_special_tokens=False)
        first, second = (index for index, token in enumerate(start) if token == image_token_id)
        self.image_token_id = image_token_id
        self.opening: list[int] = start[:first]
        self._between_images: list[int] = start[first + 1 : second]
        self.closing: list[int] = start[second + 1 :]
        # A space belongs to the token after it, which is the answer's first.
        self._between = tokenizer.encode(between.rstrip(" "), add_special_tokens=False)
        self._lead = between[len(between.rstrip(" ")) :]
        # This copy knows no added tokens, so a user's "<image>" or "<|im_end|>" stays text.
        self._plain = Tokenizer(tokenizer.backend_tokenizer.model)
        self._plain.normalizer = tokenizer.backend_tokenizer.normalizer
        self._plain.pre_tokenizer = tokenizer.backend_tokenizer.pre_tokenizer

    def _encode(self, text: str) -> list[int]:
        return list(self._plain.encode(text).ids)

    def image_ids(self, tokens: Sequence[int]) -> list[int]:
        """``tokens`` counts each image's tokens."""
        ids = list(self.opening)
        for index, count in enumerate(tokens):
            ids += (self._between_images if index else []) + [self.image_token_id] * count
        return ids

    def text_ids(self, question: Question, prompt: str | None, seen: str = UNNAMED) -> list[int]:
        asked = self._encode(question.ask(prompt, seen))
        if len(asked) > MAX_QUESTION_TOKENS:
            raise InputError(
                f"A question with its prompt has {len(asked):,} tokens, over the limit of {MAX_QUESTION_TOKENS:,}. "
                f"Shorten the one that starts {question.ask(prompt)[:60]!r}."
            )
        return self.closing + asked + self._between + self.stem_ids(question)

    def stem_ids(self, question: Question) -> list[int]:
        return self._encode((self._lead + question.stem).rstrip(" "))

    def word_ids(self, question: Question) -> list[int]:
        """Return the one token that each word adds to the stem."""
        stem, ids = self.stem_ids(question), []
        for word in question.words:
            answer = self._encode(self._lead + question.stem + word)
            if not word or answer[:-1] != stem or len(answer) != len(stem) + 1 or answer[-1] in ids:
                raise InputError(
                    f"After the stem {question.stem!r}, the word {word!r} is not one token of its own for this "
                    "backbone. Choose other words under dimensions.NAME.words."
                )
            ids.append(answer[-1])
        return ids
