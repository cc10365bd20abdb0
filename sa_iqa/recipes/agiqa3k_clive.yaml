# AGIQA-3K and LIVE Challenge. Set data.root to a folder with agiqa3k/ and clive/, each with train.csv, test.csv and images/.
extends: sources
data:
  credit: >-
    AGIQA-3K, with the ratings collected by Li, Zhang, Wu, Sun, Min, Liu, Zhai and Lin (IEEE TCSVT, 2023), under the MIT licence.
    For quality also the LIVE In the Wild Image Quality Challenge Database, with the ratings collected by Ghadiyaram and Bovik
    (IEEE TIP, 2016) at the Laboratory for Image and Video Engineering (LIVE), The University of Texas at Austin.
  license: mit
  notice: |
    -----------COPYRIGHT NOTICE STARTS WITH THIS LINE------------
    Copyright (c) 2015 The University of Texas at Austin
    All rights reserved.

    Permission is hereby granted, without written agreement and without
    license or royalty fees, to use, copy, modify, and distribute this
    database (the images, the results and the source files) and its
    documentation for any purpose, provided that the copyright
    notice in its entirety appear in all copies of this
    database, and the original source of this database, Laboratory for
    Image and Video Engineering (LIVE, http://live.ece.utexas.edu) at the
    University of Texas at Austin (UT Austin, http://www.utexas.edu),
    is acknowledged in any publication that reports research using this database.
    The database is to be cited in the bibliography as:

    D. Ghadiyaram and A.C. Bovik, "Massive Online Crowdsourced Study of Subjective and Objective Picture Quality," IEEE Transactions on Image Processing, accepted.

    D. Ghadiyaram and A.C. Bovik, "LIVE In the Wild Image Quality Challenge Database," Online: http://live.ece.utexas.edu/research/ChallengeDB/index.html, 2015.

    IN NO EVENT SHALL THE UNIVERSITY OF TEXAS AT AUSTIN BE LIABLE TO ANY PARTY FOR DIRECT, INDIRECT, SPECIAL, INCIDENTAL, OR CONSEQUENTIAL DAMAGES ARISING OUT OF THE USE OF THIS DATABASE AND ITS DOCUMENTATION, EVEN IF THE UNIVERSITY OF TEXAS AT AUSTIN HAS BEEN ADVISED OF THE POSSIBILITY OF SUCH DAMAGE.

    THE UNIVERSITY OF TEXAS AT AUSTIN SPECIFICALLY DISCLAIMS ANY WARRANTIES, INCLUDING, BUT NOT LIMITED TO, THE IMPLIED WARRANTIES OF
    MERCHANTABILITY AND FITNESS FOR A PARTICULAR PURPOSE. THE DATABASE PROVIDED HEREUNDER IS ON AN "AS IS" BASIS, AND THE UNIVERSITY OF
    TEXAS AT AUSTIN HAS NO OBLIGATION TO PROVIDE MAINTENANCE, SUPPORT, UPDATES, ENHANCEMENTS, OR MODIFICATIONS.

    -----------COPYRIGHT NOTICE ENDS WITH THIS LINE------------
  sources:
    generated:
      root: agiqa3k
      table: train.csv
      test_table: test.csv
      images: images
      image_column: name
      prompt_column: prompt
      group_column: prompt
      by:
        generator: {column: name, pattern: '^([^_]+)_'}
      dimensions:
        quality: {column: mos_quality, deviation_column: std_quality, range: [0, 5], raters: 21, tiles: false}
        alignment: {column: mos_align, deviation_column: std_align, range: [0, 5], raters: 21}
    photographs:
      root: clive
      table: train.csv
      test_table: test.csv
      dimensions:
        quality: {column: mos, deviation_column: std, range: [0, 100], raters: 175}
dimensions:
  quality: {tiles: true, blemishes: true}
  alignment:
    question: 'Does this image show "{prompt}"? Answer yes or no.'
    words: ["No", "Yes"]
    blemishes: true
    subject: true
readout: {enabled: false}
training: {batch_size: 16, attack_weight: 0.3}
evaluation: {probe_images: 16}
trainer: {max_epochs: 0}
