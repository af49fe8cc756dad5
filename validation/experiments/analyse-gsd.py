"""Prints as JSON what gsd and freud find in a trajectory. Usage: analyse-gsd.py FILE BINS MAX"""
import json
import sys

import freud
import gsd.hoomd

path, bins, r_max = sys.argv[1], int(sys.argv[2]), float(sys.argv[3])
with gsd.hoomd.open(path) as trajectory:
    first, last = trajectory[0], trajectory[-1]

psi = freud.order.Hexatic(k=6).compute(last, neighbors={"num_neighbors": 6}).particle_order
rdf = freud.density.RDF(bins, r_max, normalization_mode="finite_size").compute(last)
msd = freud.msd.MSD(freud.Box.from_box(last.configuration.box, dimensions=2), mode="direct").compute(
    [first.particles.position, last.particles.position], [first.particles.image, last.particles.image]
)
json.dump(
    {
        "version": freud.__version__,
        "global": float(abs(psi.mean())),
        "local": abs(psi).tolist(),
        "g": rdf.rdf.tolist(),
        "msd": float(msd.msd[-1]),
    },
    sys.stdout,
)
