extends: siglip2_base
backbone: {name: google/siglip2-large-patch16-256}
