"""A block's side of `updates.py`: hands the kernel its rule, and reports a call that went wrong."""

from typing import Any

import numpy as np

from tuisig.core import code
from tuisig.core.arrays import Reals, zeros
from tuisig.core.block import Block
from tuisig.rules.keys import Learning
from tuisig.rules.plain import PlainRule, bad_weight, kinds_of
from tuisig.rules.updates import BAD_WEIGHT, KEYS, LANES, LEARNING, MOST_GROUPS


def rule_arrays(p: Learning, balls: int, most_types: int) -> dict[str, Any]:
    """`learning`, `values` and `before`, for so many numbers of urns. `values` belongs in a checkpoint."""
    rule = p.rule_file
    return {
        "learning": zeros(1, LEARNING),
        "values": zeros(balls if rule and "values" in rule.arguments else 0),
        "before": zeros(2 * LANES * (most_types + 8) if rule else 0),
    }


def apply_rule(arrays: Any, p: Learning) -> None:
    """Call it from a block's `_apply`."""
    learning, rule, groups = arrays.learning[0], p.rule_file, p.learners()
    keys = learning["keys"].reshape(MOST_GROUPS, KEYS)
    for group, values in enumerate(groups):
        keys[group, 0] = values is not None
        keys[group, 1 : 1 + len(p.learning_keys)] = [(values or vars(p))[key] for key in p.learning_keys]
    learning["initial_balls"], learning["fault"] = p.initial_balls, 0
    if rule:
        from tuisig.rules.compiling import address_of_rule

        learning["address"] = address_of_rule(rule, kinds_of(rule, [values for values in groups if values]))
        learning["wants_roll"], learning["wants_values"] = "roll" in rule.arguments, "values" in rule.arguments
    else:
        learning["keeps_size"], learning["across"] = p.rule == "bush_mosteller", p.inhibit == "across"
        learning["floor"], learning["forgetting"] = p.min_balls, p.forgetting
        learning["only_rewards"] = not (p.is_above_0("beta") or p.is_above_0("gamma"))


def raise_fault(block: Block[Any]) -> None:
    """Call it after each call of the kernel."""
    learning = block.arrays.learning[0]
    if not learning["fault"]:
        return
    p, rule = block.parameters, block.parameters.rule_file
    run = int(np.argmax(block.progress["key"] == learning["fault_key"]))
    when = block.when(run, int(learning["fault_step"]) + 1)
    types, lane = int(learning["types"]), int(learning["fault_lane"])
    room = -(-types // learning["width"]) * learning["width"]
    before: Reals = block.arrays.before[2 * lane * room : 2 * (lane + 1) * room].reshape(2, room)[:, :types].copy()
    PlainRule(rule, p.learners()[learning["fault_group"]]).learn(
        when,
        weights=before[0],
        values=before[1],
        chosen=int(learning["fault_chosen"]),
        payoff=float(learning["fault_payoff"]),
        sender=bool(learning["sender"]),
        roll=float(learning["roll"][lane]),
    )
    # Python and compiled code differ in a few things, such as whole numbers that overflow.
    if learning["fault"] == BAD_WEIGHT:
        raise bad_weight(rule, None, learning["fault_weight"], when)
    raise code.mistake(rule.file, rule.line, f"the compiled rule raised an error{when}, though plain Python does not.")
