from sa_iqa.tasks.scale.genscale.entries import disagreements as disagreements
