"""Right, but it takes the whole input apart again for each number."""

import sys

text = sys.stdin.read()
place = 0
while count := int(text.split()[place]):
    for row in range(count):
        greys = [int(text.split()[place + 1 + 5 * row + box]) for box in range(5)]
        filled = [letter for letter, grey in zip("ABCDE", greys, strict=True) if grey <= 127]
        print(filled[0] if len(filled) == 1 else "*")
    place += 1 + 5 * count
