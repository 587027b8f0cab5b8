"""puzz.link addresses, which hold a whole pencil puzzle. The facts of the encodings are those of pzprjs.

`addresses` finds an address and its fields. Its body is a row of `parts`, and each part is written in one of the
`codes`. A rulebook says which parts its genre has, so nothing here names a genre.
"""
