"""Saves pretrained transformers as a user would, each with real inputs.

It needs `pip install transformers`, and downloads the weights from Hugging Face.
"""

import shutil
from pathlib import Path

import numpy as np
import torch
from torch import nn

MINILM = "sentence-transformers/all-MiniLM-L6-v2"
SENTENCES = [
    "The compiler fuses these operators into one kernel, and the result should not change.",
    "A short sentence is padded.",
]


class FirstOutput(nn.Module):
    """A model that takes its inputs in order, and returns one tensor."""

    def __init__(self, model, names, **options):
        super().__init__()
        self.model, self.names, self.options = model, list(names), options

    def forward(self, *inputs):
        return self.model(**dict(zip(self.names, inputs, strict=True)), **self.options)[0]


def tokenised(name):
    """Return the sentences' tokens and mask, padded to one length."""
    from transformers import AutoTokenizer

    tokenizer = AutoTokenizer.from_pretrained(name)
    tokenizer.pad_token = tokenizer.pad_token or tokenizer.eos_token
    return dict(tokenizer(SENTENCES, padding=True, return_tensors="pt"))


def minilm(attention):
    from transformers import AutoModel

    inputs = tokenised(MINILM)
    model = AutoModel.from_pretrained(MINILM, attn_implementation=attention)
    return FirstOutput(model, inputs), inputs


def distilgpt2(attention):
    from transformers import AutoModelForCausalLM

    name = "distilbert/distilgpt2"
    inputs = tokenised(name)
    model = AutoModelForCausalLM.from_pretrained(name, attn_implementation=attention)
    return FirstOutput(model, inputs, use_cache=False), inputs


def whisper_encoder(attention):
    """Return the encoder, and the log-mel spectrogram of 8 seconds of a synthetic vowel."""
    from transformers import WhisperFeatureExtractor, WhisperModel

    name, rate = "openai/whisper-tiny", 16_000
    seconds = np.arange(8 * rate) / rate
    phase = 2 * np.pi * np.cumsum(140 + 30 * np.sin(3 * seconds)) / rate
    voice = sum(np.sin(k * phase) / k for k in range(1, 25)) * np.sin(7 * seconds) ** 2
    sound = 0.1 * voice + np.random.default_rng(0).normal(0, 0.003, seconds.shape)
    extractor = WhisperFeatureExtractor.from_pretrained(name)
    inputs = dict(extractor(sound, sampling_rate=rate, return_tensors="pt"))
    model = WhisperModel.from_pretrained(name, attn_implementation=attention).encoder
    return FirstOutput(model, inputs), inputs


MODELS = {build.__name__: build for build in (minilm, distilgpt2, whisper_encoder)}


MIDDLE_LAYERS = {
    "minilm": "encoder.layer.3.intermediate.dense",
    "distilgpt2": "transformer.h.3.mlp.c_fc",
    "whisper_encoder": "layers.2.fc1",
}
"""The layer of each model in which a fault is planted."""


def middle_weight(name):
    model, _ = MODELS[name]("eager")
    return model.model.get_submodule(MIDDLE_LAYERS[name]).weight.detach().numpy()


@torch.no_grad()
def save(path: Path) -> list[Path]:
    """Write the model that the file's name stands for, and return the files of its inputs.

    The stem is a key of `MODELS`, with `-sdpa` for fused attention. The suffix gives the format.
    """
    name, _, attention = path.stem.partition("-")
    if path.suffix == ".onnx":
        from huggingface_hub import hf_hub_download

        shutil.copyfile(hf_hub_download("Xenova/all-MiniLM-L6-v2", "onnx/model.onnx"), path)
        tokens = tokenised(MINILM)
        inputs = {key: tokens[key] for key in ("input_ids", "attention_mask", "token_type_ids")}
    else:
        model, inputs = MODELS[name](attention or "eager")
        example = tuple(inputs.values())
        if path.suffix == ".pt2":
            torch.export.save(torch.export.export(model.eval(), example), path)
        else:
            torch.jit.trace(model.eval(), example, check_trace=False).save(path)
    files = [path.with_name(f"{path.name}.{i}.npy") for i in range(len(inputs))]
    for file, x in zip(files, inputs.values(), strict=True):
        np.save(file, x.numpy())
    return files
