title: Folding a Cube
about: Tell whether a shape of six squares folds into a cube.
judge:
  url: https://open.kattis.com/problems/foldingacube
  read:
    shape: word[6]
  print: ('can fold' if folds(shape) else 'cannot fold')
