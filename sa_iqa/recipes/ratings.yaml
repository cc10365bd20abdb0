# Your own table. Set data.table, and each score's column and range under dimensions.
data: {kind: ratings}
backbone: siglip2_base
