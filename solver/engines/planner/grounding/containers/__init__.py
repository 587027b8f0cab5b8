"""Operations on containers of symbols, by family. Each class extends the one before, up to `ContainerOperations`."""
