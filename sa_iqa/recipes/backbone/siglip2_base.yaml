name: google/siglip2-base-patch16-224
