"""Problems of pieces: their conditions as counts of placements, which pieces are alike, and exact covers."""
