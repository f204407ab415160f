# Takes from the wrong end of the queue, so the path need not be shortest.
import sys
from collections import deque

_, _, *grid = sys.stdin.read().split()
width = len(grid[0]) + 1
cells = list("#" * width + "#".join(grid) + "#" * (width + 1))
MOVES = {"D": width, "U": -width, "R": 1, "L": -1}
start, cell = cells.index("A"), cells.index("B")
queue = deque([start])
while queue:
    here = queue.pop()
    for letter, offset in MOVES.items():
        if cells[here + offset] in ".B":
            cells[here + offset] = letter
            queue.append(here + offset)
path = []
while cell != start and cells[cell] != "B":
    path.append(cells[cell])
    cell -= MOVES[cells[cell]]
print(f"YES\n{len(path)}\n" + "".join(reversed(path)) if path else "NO")
