# "A is better than B". Set data.table. A column called prompt is read.
# data=pickapic and data=hpdv2 fill in those layouts.
data: {kind: preferences}
dimensions: {preference: {}}
backbone: siglip2_base
