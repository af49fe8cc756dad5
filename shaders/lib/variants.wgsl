// What a run has. Its pipelines are compiled with these values, and so without the code of what it lacks.
override HEATED = false; // a wall or an obstacle with a temperature
override WALLS = false; // an axis that is not periodic
override OBSTACLES = false;
override FORCES = false;
override KINETIC = false; // the stochastic rate follows the packing
override LEVELS = false; // more than one level of cells
override FOLDED = false; // several cells to a bin
override BY_PRIORITY = false; // the sort orders the discs within each bin
override INTERACTIONS = false;
override MOVERS = false;
override INSTANT = false; // contacts change velocities at once, and not by kicks
override SPRINGS = false; // contacts keep springs
override SPIN = false; // the discs have this column
override PINNED = false; // and this one
override RESTS = false; // and those of resting contacts
override HITS = false; // they are reported
override FINISHED_LATER = false; // stages follow the contacts, and `finish-step` completes the step
