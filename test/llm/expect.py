"""expect.py NAME FOLDER: fetches a model, and adds expected.json, which is what transformers says.

TrainedModelTest reads the folder.
"""

import json
import sys
from pathlib import Path

import torch
from huggingface_hub import snapshot_download
from transformers import AutoModelForCausalLM, PreTrainedTokenizerFast

LONG_QUESTION = "Explain in a few sentences why the sky is blue."
SHORT_QUESTION = "What is the capital of France?"
MESSAGES = [
    LONG_QUESTION,
    "",
    "Is 12345.678 + 90 more than 2024?  1 x2 ½ ٣٤ Ⅷ",
    "  two spaces,   three,\ta tab\r\n\n\nand a trailing one ",
    "\nIt's John's, isn't it? I'LL say we've 'quoted' it...",
    "Grüße, naïve cafe\u0301! Привет. 你好，世界。 🙂👩\u200d💻",
    "no\u00a0break\u2003em\u3000wide\u0085next\u2028line\x1cfile\x04\u00ad",
    "for (int i = 0; i < n; i++) {\n        y[i] += a * x[i];\n}",
]
STEPS = 32


def question(tokenizer, message):
    """The template adds a system message of its own, and the example writes none."""
    chat = [{"role": "user", "content": message}]
    ids = tokenizer.apply_chat_template(chat, add_generation_prompt=True, return_dict=False)
    return ids[ids.index(tokenizer.convert_tokens_to_ids("<|im_start|>"), 1) :]


def main(name, folder):
    snapshot_download(name, local_dir=folder, allow_patterns=["*config.json", "token*", "model.*"])
    # AutoTokenizer would make a GPT2Tokenizer, which drops the Digits step of tokenizer.json.
    tokenizer = PreTrainedTokenizerFast.from_pretrained(folder)
    # Its threads spin while they wait, which takes minutes on a busy machine.
    torch.set_num_threads(1)
    model = AutoModelForCausalLM.from_pretrained(folder, dtype=torch.float32)

    def generate(message, **options):
        prompt = torch.tensor([question(tokenizer, message)])
        result = model.generate(
            prompt,
            attention_mask=torch.ones_like(prompt),
            do_sample=False,
            output_logits=True,
            return_dict_in_generate=True,
            **options,
        )
        return result.sequences[0, prompt.shape[1] :], torch.cat(result.logits)

    tokens, logits = generate(LONG_QUESTION, max_new_tokens=STEPS, eos_token_id=None)
    # Only its start is beyond the reach of rounding.
    reply, _ = generate(SHORT_QUESTION, max_new_tokens=7)
    expected = {
        "questions": {message: question(tokenizer, message) for message in MESSAGES},
        "longQuestion": LONG_QUESTION,
        "tokens": tokens.tolist(),
        "logits": logits.tolist(),
        "shortQuestion": SHORT_QUESTION,
        "startOfReply": tokenizer.decode(reply),
    }
    Path(folder, "expected.json").write_text(json.dumps(expected))


if __name__ == "__main__":
    main(*sys.argv[1:])
