extends: siglip2_base
backbone: {name: google/siglip2-so400m-patch16-256}
