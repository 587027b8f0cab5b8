"""The fast engine: rules lowered to integers and tables, and searched by compiled kernels."""
