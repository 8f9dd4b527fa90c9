"""What a model is made of: parameters, measures, blocks of runs, snapshots and random streams."""
