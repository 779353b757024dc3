"""Trains the reading adapter, a LoRA for SmolLM2 360M Instruct. See docs/evaluation.md."""

import argparse
import json
import random
import time
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

import gguf
import torch
from peft import LoraConfig, PeftModel, get_peft_model
from transformers import AutoModelForCausalLM, AutoTokenizer, PreTrainedTokenizerBase

CHECKPOINT = "HuggingFaceTB/SmolLM2-360M-Instruct"
RANK, ALPHA, LEARNING_RATE = 4, 16, 6e-4
# Leaving the lowest layers alone shortens each backward pass.
LAYERS = list(range(12, 32))
PACK_TOKENS, WARMUP = 400, 0.03

# The tokens of a prompt with its answer, and where the answer starts.
Question = tuple[list[int], int]


@dataclass
class Pack:
    """Questions as a tree of tokens, so that what they share, such as their evidence, is computed once."""

    tokens: list[int] = field(default_factory=list)
    paths: list[list[int]] = field(default_factory=list)
    nodes: dict[tuple[int, int], int] = field(default_factory=dict)
    targets: list[tuple[int, int]] = field(default_factory=list)

    def add(self, question: Question) -> None:
        tokens, start = question
        node = -1
        for position, token in enumerate(tokens[:-1]):
            if (node, token) not in self.nodes:
                self.nodes[node, token] = len(self.tokens)
                self.paths.append([*(self.paths[node] if node >= 0 else []), len(self.tokens)])
                self.tokens.append(token)
            node = self.nodes[node, token]
            if position + 1 >= start:
                self.targets.append((node, tokens[position + 1]))

    def loss(self, model: PeftModel) -> torch.Tensor:
        mask = torch.full((len(self.tokens), len(self.tokens)), -torch.inf, dtype=model.dtype)
        for node, path in enumerate(self.paths):
            mask[node, path] = 0
        nodes, answers = torch.tensor(self.targets).T
        logits = model(
            input_ids=torch.tensor([self.tokens]),
            position_ids=torch.tensor([[len(path) - 1 for path in self.paths]]),
            attention_mask=mask[None, None],
            logits_to_keep=nodes,
            use_cache=False,
        ).logits[0]
        return torch.nn.functional.cross_entropy(logits.float(), answers)


def encode(question: dict, tokenizer: PreTrainedTokenizerBase) -> Question:
    goes_on = question["messages"][-1]["role"] == "assistant"
    prompt = tokenizer.apply_chat_template(
        question["messages"], continue_final_message=goes_on, add_generation_prompt=not goes_on, tokenize=False
    )
    tokens = tokenizer.encode(prompt)
    return tokens + tokenizer.encode(question["answer"]), len(tokens)


def read(questions: Path, tokenizer: PreTrainedTokenizerBase) -> list[list[Question]]:
    return [[encode(one, tokenizer) for one in example] for example in json.loads(questions.read_text())]


def packed(examples: list[list[Question]]) -> list[Pack]:
    packs = [Pack()]
    for questions in random.sample(examples, len(examples)):
        if len(packs[-1].tokens) >= PACK_TOKENS:
            packs.append(Pack())
        for question in questions:
            packs[-1].add(question)
    return packs


def tensors(model: PeftModel) -> Iterator[tuple[str, torch.Tensor]]:
    """The adapter's weights by their names in GGUF, as views whose elements are in llama.cpp's order."""
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, model.config.num_hidden_layers)
    for name, parameter in model.get_base_model().named_parameters():
        if not parameter.requires_grad:
            continue
        module, half = name.removesuffix(".default.weight").split(".lora_")
        weights = parameter.detach()
        if half == "B" and module.endswith(("q_proj", "k_proj")):
            # llama.cpp rotates neighbouring rows of a head, where the checkpoint rotates its two halves.
            weights = weights.view(-1, 2, model.config.head_dim // 2, RANK).swapaxes(1, 2)
        yield f"{names.get_name(module)}.weight.lora_{half.lower()}", weights


def load(model: PeftModel, path: Path) -> None:
    saved = {tensor.name: torch.tensor(tensor.data) for tensor in gguf.GGUFReader(path).tensors}
    for name, weights in tensors(model):
        weights.copy_(saved[name].view(weights.shape))


def save(model: PeftModel, path: Path) -> None:
    writer = gguf.GGUFWriter(path, "llama")
    writer.add_type(gguf.GGUFType.ADAPTER)
    writer.add_string(gguf.Keys.Adapter.TYPE, "lora")
    writer.add_float32(gguf.Keys.Adapter.LORA_ALPHA, ALPHA)
    for name, weights in tensors(model):
        writer.add_tensor(name, weights.flatten(end_dim=-2).half().numpy())
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()


def train(questions: Path, adapter: Path, known: Path | None, epochs: int, dtype: str) -> None:
    random.seed(0)
    torch.manual_seed(0)
    tokenizer = AutoTokenizer.from_pretrained(CHECKPOINT)
    examples = read(questions, tokenizer)
    # Without old examples among the new, the adapter would forget them.
    old = read(known, tokenizer) if known else []
    count = min(len(old), len(examples))
    packs = [pack for _ in range(epochs) for pack in packed(examples + random.sample(old, count))]

    modules = [f"{part}_proj" for part in ["q", "k", "v", "o", "gate", "up", "down"]]
    config = LoraConfig(r=RANK, lora_alpha=ALPHA, target_modules=modules, layers_to_transform=LAYERS)
    model = get_peft_model(AutoModelForCausalLM.from_pretrained(CHECKPOINT, dtype=dtype), config)
    if known:
        load(model, adapter)
    weights = [one for one in model.parameters() if one.requires_grad]
    optimizer = torch.optim.AdamW(weights, LEARNING_RATE, weight_decay=0)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimizer, lambda step: min((step + 1) / (WARMUP * len(packs)), 1 - step / len(packs))
    )
    started = time.monotonic()
    for number, pack in enumerate(packs, 1):
        loss = pack.loss(model)
        loss.backward()
        torch.nn.utils.clip_grad_norm_(weights, 1)
        optimizer.step()
        optimizer.zero_grad()
        schedule.step()
        print(f"step {number} of {len(packs)}, loss {loss.item():.3f}, {time.monotonic() - started:.0f} s", flush=True)
        if number % 100 == 0 or number == len(packs):
            save(model, adapter)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("questions", type=Path, help="the JSON that training/questions.ts prints")
    parser.add_argument("adapter", type=Path, help="the GGUF file to write")
    parser.add_argument("--known", type=Path, help="the questions that the adapter was trained on, to go on from it")
    parser.add_argument("--epochs", type=int, default=2)
    parser.add_argument("--dtype", choices=["float32", "bfloat16"], default="float32")
    train(**vars(parser.parse_args()))
