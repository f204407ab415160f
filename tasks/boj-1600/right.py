import sys

jumps, cols, rows, *cells = map(int, sys.stdin.read().split())
STEPS = [(0, 1, 0), (1, 0, 0), (0, -1, 0), (-1, 0, 0)]
JUMPS = [(down, right, 1) for down in (-2, -1, 1, 2) for right in (-2, -1, 1, 2) if abs(down) != abs(right)]
least_spent = [0 if cell else jumps + 1 for cell in cells]
queue = [(0, 0, 0, 0)]
for row, col, spent, moves in queue:
    if (row, col) == (rows - 1, cols - 1):
        print(moves)
        break
    for down, right, cost in STEPS + JUMPS:
        cell = (row + down) * cols + col + right
        if 0 <= row + down < rows and 0 <= col + right < cols and spent + cost < least_spent[cell]:
            least_spent[cell] = spent + cost
            queue.append((row + down, col + right, spent + cost, moves + 1))
else:
    print(-1)
