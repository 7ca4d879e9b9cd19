"""Slips in the `mesh_name` column of HMDD v3.2, where the resolver has no answer to overrule them.

For each disease name and the curators' heading: the heading to use, or None to keep the name.
Model-labelled, from a reading of every distinct pair of the two columns.
"""

MISFILED = {
    ("Carcinoma, Supraglottic", "Supraglottitis"): "Laryngeal Neoplasms",
    ("Glomerulosclerosis", "Glomerulosclerosis, Focal Segmental"): None,
    ("Hemoglobin Diseases", "Hemoglobin SC Disease"): "Hemoglobinopathies",
    ("Idiopathic Pulmonary Hypertension", "Familial Primary Pulmonary Hypertension"): (
        "Hypertension, Pulmonary"
    ),
    ("Intestinal Schistosomiasis", "Schistosomiasis japonica"): "Schistosomiasis",
    ("Kidney Injury", "Acute Kidney Injury"): None,
    ("Liver Injury", "Chemical and Drug Induced Liver Injury"): None,
    ("Pleural Mesothelioma", "Solitary Fibrous Tumor, Pleural"): "Mesothelioma",
    ("Toxic Epidermal Necrolysis", "Staphylococcal Scalded Skin Syndrome"): (
        "Stevens-Johnson Syndrome"
    ),
    ("Viral Infectious Disease", "Arbovirus Infections"): "Virus Diseases",
    ("White Spot Syndrome Virus Infection", "White spot syndrome virus 1"): None,
}
