from sa_iqa.tasks.scale.genscale.entries import export_prompts as export_prompts
