"""The model: backbone families, adapters, the readout, the scorer and the model folder."""
