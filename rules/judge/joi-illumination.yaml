title: Illumination
about: Count the walls of hexagonal buildings (1) that face open ground (0) joined to the outside.
judge:
  url: https://www.acmicpc.net/problem/5547
  read:
    w, h: int
    map: int[h][w]
  print: sum(site[beside] == 1 for c in outside for beside in site.neighbors(c))
let:
  site: hexagonal(map, 'even_row').padded(0)
  grounds: site.components(site.find_all(0))
  outside: next(ground for ground in grounds if (-1, -1) in ground)
