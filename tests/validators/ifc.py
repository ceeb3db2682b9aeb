"""Has IfcOpenShell check each file named against the schema, and build every product's geometry."""

import os
import sys
from concurrent.futures import ProcessPoolExecutor

import ifcopenshell
import ifcopenshell.geom
import ifcopenshell.validate

# The schema's rules run in Python, and would take minutes on a larger model.
MOST_ENTITIES_FOR_RULES = 20_000


def faults(model):
    log = ifcopenshell.validate.json_logger()
    ifcopenshell.validate.validate(model, log, express_rules=sum(1 for _ in model) <= MOST_ENTITIES_FOR_RULES)
    for statement in log.statements:
        yield f"{statement.get('instance')}: {statement['message']}"

    ids = [entity.GlobalId for entity in model.by_type("IfcRoot")]
    if len(ids) != len(set(ids)):
        yield "two entities share a global id"

    unbuilt = {product.id() for product in model.by_type("IfcProduct") if product.Representation}
    if not unbuilt:
        yield "nothing has a shape"
    shapes = ifcopenshell.geom.iterator(ifcopenshell.geom.settings(), model)
    more = shapes.initialize()
    while more:
        shape = shapes.get()
        if shape.geometry.faces:
            unbuilt.discard(shape.id)
        more = shapes.next()
    for number in sorted(unbuilt):
        yield f"no geometry: {model.by_id(number)}"


def judge(path):
    """What to print of one file, and whether it has faults."""
    model = ifcopenshell.open(path)
    found = list(faults(model))
    heading = f"{os.path.basename(path)}: {len(found)} faults, {len(model.by_type('IfcProduct'))} products"
    return "\n  ".join([heading, *found[:10]]), bool(found)


def main():
    with ProcessPoolExecutor() as pool:
        results = list(pool.map(judge, sys.argv[1:]))
    print("\n".join(text for text, _ in results))
    return int(any(failed for _, failed in results))


if __name__ == "__main__":
    sys.exit(main())
