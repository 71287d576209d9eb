"""Cut Latin Modern Math down to the characters that the course's formulas use.

python scripts/cut_maths_font.py PATH/latinmodern-math.otf      It needs the `brotli` package.
"""

import sys
from pathlib import Path

from fontTools import subset
from fontTools.ttLib import TTFont

FONT = Path(__file__).parents[1] / "helpers/pencil/static/maths.woff2"
RANGES = [
    (0x20, 0x7E),  # ASCII
    (0x391, 0x3A9),  # Greek capitals
    (0x1D434, 0x1D467),  # italic letters
    (0x1D6FC, 0x1D71B),  # italic Greek
]
SIGNS = "ℎℓℝ𝔼𝒩𝟏±×·÷¯ˆ˜̂̃̄̅‾‖′″…⋯⋮⋱←→↦⇒⇔⟹⟺∂∇∈∉−∗∘∙⋅√∝∞∣∥∩∪∫∼≈≠≡≤≥≪≫⊤⊥∑∏⟨⟩⌊⌋⌈⌉⏟°"

if __name__ == "__main__":
    codes = [code for low, high in RANGES for code in range(low, high + 1)] + [*map(ord, SIGNS)]
    font, cutter = TTFont(sys.argv[1]), subset.Subsetter(subset.Options(hinting=False))
    cutter.populate(unicodes=codes)
    cutter.subset(font)
    # Browsers apply this to single letters too, and so set the i of yᵢ far below that of xᵢ.
    font["MATH"].table.MathConstants.SubscriptBaselineDropMin.Value = 0
    font.flavor = "woff2"
    font.save(FONT)
