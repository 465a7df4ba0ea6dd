"""Write the small torch.save files that the tests of our PyTorch reader open.

    python bench/peers/torch_fixtures.py tests/fixtures/torch
"""

import sys
from collections import OrderedDict
from pathlib import Path

import torch
from safetensors.torch import save_file


def state_dict():
    torch.manual_seed(0)
    shared = torch.randn(4, 6)
    state = OrderedDict(
        whole=shared,
        tied=shared,
        rows=shared[1:3],
        transposed=shared.t(),
        columns=shared[1:, 1::2],
        permuted=torch.randn(2, 3, 4).permute(2, 0, 1),
        half=torch.randn(3, 2).half(),
        brain=torch.randn(3, 2).bfloat16().t(),
        double=torch.randn(3).double(),
        scalar=torch.tensor(2.5),
        empty=torch.zeros(0, 3),
        parameter=torch.nn.Parameter(torch.randn(2)),
        position_ids=torch.arange(5).expand(1, -1),
    )
    layer = torch.nn.Linear(3, 2).state_dict(prefix="分類.")
    layer.update(state)
    return layer


def main(folder):
    folder.mkdir(parents=True, exist_ok=True)
    state = state_dict()
    torch.save(state, folder / "zip.bin")
    torch.save(state, folder / "protocol-4.bin", pickle_protocol=4)
    torch.save(state, folder / "legacy.bin", _use_new_zipfile_serialization=False)
    torch.save(torch.nn.ReLU(), folder / "whole-module.bin")
    floats = {
        name: tensor.detach().float().contiguous().clone()
        for name, tensor in state.items()
        if tensor.is_floating_point()
    }
    save_file(floats, folder / "expected.safetensors")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
