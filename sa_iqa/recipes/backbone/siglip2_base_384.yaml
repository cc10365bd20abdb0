extends: siglip2_base
backbone: {name: google/siglip2-base-patch16-384}
