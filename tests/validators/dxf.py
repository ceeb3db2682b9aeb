"""Has ezdxf read and audit each file named."""

import os
import sys

import ezdxf

failed = False
for path in sys.argv[1:]:
    drawing = ezdxf.readfile(path)
    audit = drawing.audit()
    faults = [entry.message for entry in audit.errors + audit.fixes]
    used = {entity.dxf.layer for entity in drawing.modelspace()}
    faults += [f"the layer {name} is not defined" for name in used if name not in drawing.layers]
    if "A-WALL" not in used:
        faults.append("there are no walls")
    print(f"{os.path.basename(path)}: {len(faults)} faults, {len(drawing.modelspace())} entities")
    for fault in faults[:10]:
        print(f"  {fault}")
    failed |= bool(faults)
sys.exit(int(failed))
