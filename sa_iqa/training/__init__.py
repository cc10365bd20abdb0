"""Training: the losses, the LightningModule, the readout's fit and the run."""
